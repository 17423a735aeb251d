//! `solve --strategy`.

use std::{io::Write, path::Path};

use grundy_catalogue::games::{Plan, PlanNode};

use crate::{failure::Result, output::Output};

/// Writes a graph if `path` ends in `.dot` or `.gv`, and otherwise JSON lines.
pub fn write(plan: &Plan, path: &Path, mut out: Output) -> Result {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "dot" || extension == "gv" {
        out.text("digraph strategy {\n  node [shape=box, fontname=monospace];\n");
        for node in &plan.nodes {
            dot_node(&mut out, node)?;
            out.spill()?;
        }
        out.text("}\n");
    } else {
        for node in &plan.nodes {
            out.json(node)?;
            out.spill()?;
        }
    }
    out.finish()
}

/// The strategy's own turns are bold, and an end has two borders.
fn dot_node(out: &mut Output, node: &PlanNode) -> Result {
    let id = node.id;
    let picture = String::from_iter(node.position.lines().map(|line| escaped(line) + "\\l"));
    let style = if node.our_turn { "bold" } else { "solid" };
    match node.payoff {
        Some(payoff) => writeln!(out, "  {id} [label=\"{picture}{payoff:+}\", peripheries=2];")?,
        None => writeln!(out, "  {id} [label=\"{picture}\", style={style}];")?,
    }
    for branch in &node.moves {
        let reward = branch.reward.map(|reward| format!(" ({reward:+})")).unwrap_or_default();
        let (to, name) = (branch.to, escaped(&branch.name));
        writeln!(out, "  {id} -> {to} [label=\"{name}{reward}\", style={style}];")?;
    }
    Ok(())
}

/// Text for a quoted label, in which Graphviz reads both backslashes and HTML entities.
fn escaped(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    text.replace('\t', " ").replace(char::is_control, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::escaped;

    #[test]
    fn text_cannot_leave_its_label() {
        assert_eq!(escaped("a\"]; \\N &lt;\0\\"), "a\\\"]; \\\\N &amp;lt;\u{fffd}\\\\");
    }
}
