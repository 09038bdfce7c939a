//! The first page of help, with the commands in the groups of docs/commands.md.

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Every day", &["practice", "browse", "show", "watch", "systest"]),
    ("To play a match", &["round", "history"]),
    ("To judge", &["list", "stress", "bundle"]),
    ("To look into a case", &["run", "debug", "replay", "add", "drop"]),
    (
        "To set up a problem",
        &[
            "init",
            "import",
            "import-tests",
            "new",
            "verify",
            "parse",
            "constraints",
            "validate",
            "generate",
        ],
    ),
    ("Other", &["doctor", "completions", "help"]),
];

pub fn grouped(mut cli: Command) -> Command {
    cli.build();
    let style = cli.get_styles().get_header();
    let mut commands = String::new();
    for (title, names) in GROUPS {
        commands += &format!("{style}{title}:{style:#}\n");
        for name in names {
            let about = cli.find_subcommand(name).and_then(Command::get_about);
            let about = about.filter(|_| *name != "help").map(ToString::to_string);
            commands +=
                &format!("  {name:<12}  {}\n", about.as_deref().unwrap_or("Explain a command"));
        }
        commands.push('\n');
    }
    let arguments = format!("{style}Arguments:{style:#}\n{{positionals}}");
    let options = format!("{style}Options:{style:#}\n{{options}}");
    cli.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{commands}{arguments}\n\n{options}{{after-help}}"
    ))
}
