//! Ctrl-C, SIGTERM and SIGHUP.
//!
//! A signal ends the process at once, unless there is something to save or remove first. Then the
//! first signal stops the work, and only a second one ends the process.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use grundy_core::Cancel;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

/// The exit status after any of the signals. It is what a shell reports for death by SIGINT.
pub const INTERRUPTED: u8 = 130;

#[cfg(unix)]
const SIGNALS: [i32; 3] = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [SIGINT, SIGTERM];

#[derive(Default)]
pub struct Signals {
    /// Whether the next signal ends the process.
    fatal: Arc<AtomicBool>,
    received: Arc<AtomicBool>,
    received_ctrl_c: Arc<AtomicBool>,
}

impl Signals {
    /// Catches every signal but those that the parent has set to be ignored, as `nohup` does.
    pub fn catch(cancel: &Cancel) -> Self {
        let signals = Self { fatal: Arc::new(true.into()), ..Self::default() };
        for signal in SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)) {
            // Without a handler the signal still ends the process, and files on disk stay valid.
            let _ = signals.register(signal, cancel);
        }
        signals
    }

    /// The actions for one signal run in the order in which they are registered.
    fn register(&self, signal: i32, cancel: &Cancel) -> io::Result<()> {
        if signal == SIGINT {
            flag::register_conditional_default(signal, self.fatal.clone())?;
            flag::register(signal, self.received_ctrl_c.clone())?;
        } else {
            flag::register_conditional_shutdown(signal, INTERRUPTED.into(), self.fatal.clone())?;
        }
        for switch in [self.fatal.clone(), self.received.clone(), cancel.flag()] {
            flag::register(signal, switch)?;
        }
        Ok(())
    }

    /// Makes the first signal stop the work instead of the process.
    pub fn defer(&self) {
        self.fatal.store(self.received(), SeqCst);
    }

    pub fn received(&self) -> bool {
        self.received.load(SeqCst)
    }

    /// After Ctrl-C, dies of it. A shell goes on with its loop or script if a command exits in any
    /// other way, since it takes that to mean that the command has dealt with the signal.
    pub fn pass_on_ctrl_c(&self) {
        if cfg!(unix) && self.received_ctrl_c.load(SeqCst) {
            let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: i32) -> bool {
    false
}
