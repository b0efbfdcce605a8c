//! The secrecy property: had a hidden card been another, outsiders would have seen the same.

use matchbook_core::{Decided, Digest, EventView, Head, Match, Stored};
use serde_json::{Value, json};

/// The cards that an action's events name in secret and nowhere in public, and the cards that
/// they do not name at all.
pub(super) fn hidden_and_unnamed<'a>(
    decided: &Decided,
    cards: impl Iterator<Item = &'a str>,
) -> (Vec<&'a str>, Vec<&'a str>) {
    let (mut hidden, mut unnamed) = (Vec::new(), Vec::new());
    for card in cards {
        let quoted = json!(card).to_string();
        let shows = |event: &EventView| event.data.get().contains(&quoted);
        let hides =
            |event: &EventView| event.secret.as_ref().is_some_and(|it| it.get().contains(&quoted));
        if let Some(event) = decided.events.iter().find(|event| shows(event) && hides(event)) {
            panic!("everyone can tell that {card} is the secret of {}", event.data);
        }
        match (decided.events.iter().any(shows), decided.events.iter().any(hides)) {
            (false, true) => hidden.push(card),
            (false, false) => unnamed.push(card),
            (true, _) => {}
        }
    }
    (hidden, unnamed)
}

/// All that a viewer learns from these events, apart from hashes. It is `None` for a viewer who
/// may open one of their secrets.
pub(super) fn seen_by_outsider(viewer: &dyn Match, events: &[Stored]) -> Option<Value> {
    let (after, events) = viewer.follow(events, Some(&[])).unwrap();
    if events.iter().any(|event| event.secret.is_some()) {
        return None;
    }
    let blank = Digest::of(b"");
    let without_hashes = |event: EventView| EventView {
        hash: blank,
        commitment: event.commitment.map(|_| blank),
        ..event
    };
    Some(json!((after.state(), events.into_iter().map(without_hashes).collect::<Vec<_>>())))
}

/// The events that a game would have stored after `head` if it quoted its secrets in violations,
/// which are public.
pub(super) fn with_leak(mut head: Head, events: &[Stored]) -> Vec<Stored> {
    let leak = |event: &Stored| {
        let mut body: Value = serde_json::from_str(&event.body).unwrap();
        if let Some(secret) = &event.secret {
            let secret: Value = serde_json::from_str(secret).unwrap();
            body["violations"] = json!([{"code": "leak", "message": secret["value"].to_string()}]);
        }
        let body = body.to_string();
        head = head.then(&body);
        Stored { body, hash: head.hash, ..event.clone() }
    };
    events.iter().map(leak).collect()
}
