//! `gomaze --help`, with the commands in groups.
//!
//! clap can only print all the commands in one list. So this module writes the list itself, and
//! takes each description from clap.

use std::fmt::Write;

use clap::Command;

/// A test checks that every command stands in exactly one group.
const GROUPS: [(&str, &[&str]); 6] = [
    ("Start here", &["solve", "play"]),
    (
        "Make and study mazes",
        &["generate", "edit", "experiment", "check"],
    ),
    ("Find paths on your own maps", &["route", "field", "bench"]),
    (
        "Study games and engines",
        &["analyze", "tsumego", "diagram", "score", "match", "perft"],
    ),
    ("Play through other programs", &["gtp", "connect", "serve"]),
    ("Set up your shell", &["completions", "man"]),
];

/// Gives the program a help page whose commands stand in groups, for a window of `width` columns.
pub(super) fn with_groups(program: Command, width: usize) -> Command {
    let header = *program.get_styles().get_header();
    let literal = *program.get_styles().get_literal();
    let names = GROUPS.iter().flat_map(|(_, names)| *names);
    let name_width = names.map(|name| name.len()).max().unwrap_or(0);
    let indent = " ".repeat(name_width + 4);
    let mut groups = String::new();
    for (heading, names) in GROUPS {
        let _ = writeln!(groups, "{header}{heading}:{header:#}");
        for command in names
            .iter()
            .filter_map(|name| program.find_subcommand(name))
        {
            let name = format!("  {literal}{:name_width$}{literal:#}  ", command.get_name());
            let about = command
                .get_about()
                .map(ToString::to_string)
                .unwrap_or_default();
            let layout = textwrap::Options::new(width)
                .initial_indent(&name)
                .subsequent_indent(&indent);
            let _ = writeln!(groups, "{}", textwrap::fill(&about, layout));
        }
        groups.push('\n');
    }
    program.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n\
         {groups}{header}Options:{header:#}\n{{options}}{{after-help}}"
    ))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::app::cli::Cli;

    #[test]
    fn every_visible_command_stands_in_exactly_one_group() {
        let program = Cli::command();
        let visible = program
            .get_subcommands()
            .filter(|command| !command.is_hide_set());
        let mut commands: Vec<&str> = visible.map(Command::get_name).collect();
        let mut grouped: Vec<&str> = GROUPS
            .iter()
            .flat_map(|(_, names)| *names)
            .copied()
            .collect();
        commands.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, commands);
    }
}
