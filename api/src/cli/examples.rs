//! The examples at the end of each command's `--help`.

use clap::Command;

const EXAMPLES: &[&str] = &[
    "serve",
    "serve --demo --data-dir ./demo",
    "serve --listen 0.0.0.0:8080",
    "import cards ./pokemon-tcg-data",
    "import log game.txt more-logs/",
    "import log --date 2026-05-01 --deck-name Moss=Kiln --skip-known friday/",
    "import tdf league-cup.tdf",
    "simulate --ruleset ss-anne --matches 10 --seed 1",
    "simulate --ruleset pokemon-dp --deck fire.txt --deck water.txt",
    "verify match.ndjson",
    "verify match.ndjson --receipt receipt.json",
    "verify case.html --key 6668-7aad-f862-bd77-6c8f-c18b-8e9f-8e20",
    "check",
    "check --data-dir ./demo --receipt receipts.json",
    "rebuild",
    "backup friday.tar",
    "restore friday.tar --data-dir ./restored",
    "key",
    "rotate-key",
];

/// Gives this command and those under it the examples that start with their words.
pub fn add(command: Command, words: &str) -> Command {
    let own = EXAMPLES.iter().filter(|example| example.starts_with(words));
    let lines: String = own.map(|example| format!("\n  matchbook {example}")).collect();
    command.after_help(format!("Examples:{lines}")).mut_subcommands(|inner| {
        let words = format!("{words} {}", inner.get_name());
        add(inner, words.trim_start())
    })
}

#[cfg(test)]
mod tests {
    use clap::error::ErrorKind;
    use clap::{CommandFactory, Parser};

    use super::EXAMPLES;
    use crate::cli::Cli;

    #[test]
    fn every_command_has_an_example_and_every_example_parses() {
        for command in Cli::command().get_subcommands() {
            let name = command.get_name();
            assert!(EXAMPLES.iter().any(|example| example.starts_with(name)), "{name}");
        }
        for example in EXAMPLES {
            let parsed = Cli::try_parse_from(format!("matchbook {example}").split(' '));
            // The token comes from the environment.
            let lacks_token = |error: clap::Error| {
                error.kind() == ErrorKind::MissingRequiredArgument
                    && error.to_string().contains("provided:\n  --token <TOKEN>\n\n")
            };
            assert!(parsed.err().is_none_or(lacks_token), "{example}");
        }
    }
}
