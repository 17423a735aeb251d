//! How much memory the system lets this process have.

use std::sync::LazyLock;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// What is assumed where the system does not say.
const UNKNOWN_MEMORY: u64 = 4 << 30;

/// The memory limit of a call that was given none.
pub(super) static DEFAULT_MEMORY: LazyLock<usize> =
    LazyLock::new(|| Machine::read().unwrap_or_default().default_limit());

/// The limits on this process, in bytes.
#[derive(Default)]
struct Machine {
    /// The machine's memory, or the limit of the process's control group if that is less.
    memory: Option<u64>,
    /// The addresses that `ulimit -v` and `ulimit -d` still allow.
    addresses: Option<u64>,
}

impl Machine {
    fn read() -> Option<Self> {
        let mut system = System::new().ok()?;
        let pid = sysinfo::get_current_pid().ok()?;
        system.refresh_memory();
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        let process = system.process(pid);
        let groups = [system.cgroup_limits(), process.and_then(|own| own.cgroup_limits())];
        let limits = groups.into_iter().flatten().map(|group| group.total_memory);
        let memory = limits.chain([system.total_memory()]).filter(|&bytes| bytes > 0).min();
        let mapped = process.map_or(0, |own| own.virtual_memory());
        // Addresses that are reserved and never used do not count as data.
        let resident = process.map_or(0, |own| own.memory());
        Some(Self { memory, addresses: addresses_left(mapped, resident) })
    }

    /// Three quarters of the memory. Of the addresses it is a third, because a list reserves up to
    /// twice what it fills, and each thread reserves a stack and a heap of its own.
    fn default_limit(&self) -> usize {
        let of_memory = self.memory.unwrap_or(UNKNOWN_MEMORY) / 4 * 3;
        let addresses = self.addresses.unwrap_or(u64::MAX).min(usize::MAX as u64);
        of_memory.min(addresses / 3) as usize
    }
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn addresses_left(mapped: u64, resident: u64) -> Option<u64> {
    use rlimit::Resource;

    let left = |(resource, used): (Resource, u64)| {
        let limit = resource.get_soft().ok().filter(|&limit| limit != rlimit::INFINITY)?;
        Some(limit.saturating_sub(used))
    };
    [(Resource::AS, mapped), (Resource::DATA, resident)].into_iter().filter_map(left).min()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn addresses_left(_mapped: u64, _resident: u64) -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_is_a_share_of_the_tightest_limit() {
        let limit = |memory, addresses| Machine { memory, addresses }.default_limit();
        assert_eq!(limit(Some(400 << 20), None), 300 << 20);
        assert_eq!(limit(Some(400 << 20), Some(600 << 20)), 200 << 20);
        assert_eq!(limit(Some(400 << 20), Some(6_000 << 20)), 300 << 20);
    }
}
