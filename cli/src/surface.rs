//! A snapshot of all that a script can count on: commands, operands, options and exit codes.

use clap::{Arg, Command};

use crate::commands::args::grammar;
use crate::exit::Exit;

fn describe(command: &Command, path: &str, inherited: &[String]) -> String {
    let arguments: Vec<String> = command.get_arguments().map(|arg| argument(command, arg)).collect();
    let own = arguments.iter().filter(|line| !inherited.contains(line));
    let mut text = format!("{path}\n{}", own.map(|line| format!("  {line}\n")).collect::<String>());
    for inner in command.get_subcommands().filter(|inner| inner.get_name() != "help") {
        text += &describe(inner, &format!("{path} {}", inner.get_name()), &arguments);
    }
    text
}

fn argument(command: &Command, arg: &Arg) -> String {
    let values = arg.get_possible_values().into_iter();
    let facts = [
        (
            "one of",
            values
                .flat_map(|value| value.get_name_and_aliases().map(String::from).collect::<Vec<_>>())
                .collect(),
        ),
        ("default", arg.get_default_values().iter().map(|value| value.display().to_string()).collect()),
        ("env", arg.get_env().iter().map(|name| name.display().to_string()).collect()),
    ];
    let facts = facts
        .into_iter()
        .filter(|(_, values): &(_, Vec<String>)| arg.get_action().takes_values() && !values.is_empty());
    let mut words = vec![arg.to_string()];
    words.extend(arg.get_short().filter(|_| arg.get_long().is_some()).map(|short| format!("-{short}")));
    words.extend((arg.is_required_set() && !arg.is_positional()).then(|| "required".into()));
    words.extend(facts.map(|(name, values)| format!("{name} {}", values.join("|"))));
    words.extend(command.get_arg_conflicts_with(arg).into_iter().map(|other| format!("not with {other}")));
    words.join(", ")
}

#[test]
fn the_surface_is_as_promised() {
    let mut grammar = grammar();
    grammar.build();
    let exits = [Exit::Done, Exit::Failed, Exit::Usage, Exit::Stuck, Exit::Aborted, Exit::Interrupted];
    let exits: String = exits.map(|exit| format!("exit {}: {exit:?}\n", exit as u8)).concat();
    insta::with_settings!({
        snapshot_path => "../../conformance/surface",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!("command", describe(&grammar, "planward", &[]) + &exits);
    });
}
