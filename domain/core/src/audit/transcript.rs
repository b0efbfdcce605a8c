use crate::{Basis, EventView};

/// Events as plain text: a heading for each turn, then a line for each event.
pub fn transcript(events: &[EventView]) -> String {
    let (mut lines, mut turn) = (Vec::new(), (0, 0));
    for event in events {
        if turn != (event.game, event.turn) {
            turn = (event.game, event.turn);
            lines.push(match turn {
                (0, _) => "\nBefore the first game".to_owned(),
                (game, 0) => format!("\nGame {game}, set-up"),
                (game, turn) => format!("\nGame {game}, turn {turn}"),
            });
        }
        let basis = match event.basis {
            Basis::Checked => None,
            Basis::Declared => Some("declared"),
            Basis::Unchecked => Some("unchecked"),
            Basis::Inferred => Some("inferred"),
            Basis::Resynced => Some("resynced"),
        };
        let replaces = event.replaces.filter(|_| event.seq == event.action_seq);
        let replaces = replaces.map(|seq| format!("replaces {seq}"));
        let marks = [event.undone.then_some("undone"), replaces.as_deref(), basis];
        let marks: String = marks.iter().flatten().map(|mark| format!(" [{mark}]")).collect();
        let time = event.at.time().to_string();
        lines.push(format!("{:>5}  {time:.8}  {}{marks}", event.seq, event.text));

        let violations =
            event.violations.iter().map(|it| format!("! {} ({})", it.message, it.code));
        let reason = event.reason.iter().map(|reason| format!("Reason: {reason}"));
        lines.extend(violations.chain(reason).map(|remark| format!("{:17}{remark}", "")));
    }
    lines.join("\n") + "\n"
}
