//! Turns the events of a decided action into stored bytes.

use serde_json::value::RawValue;
use smol_str::SmolStr;

use super::envelope::{ActionOpening, Envelope, Origin, SecretOpening, Source};
use super::secret::{Audience, Salt, Seal};
use super::state::State;
use super::view::Author;
use super::{
    Basis, Card, Digest, EventView, Game, MatchEvent, Seat, Sender, Stored, Violation, json,
};

/// An event that has been applied but has no place in the chain yet.
pub(super) struct UnsealedEvent<F> {
    pub kind: SmolStr,
    pub subjects: Vec<Seat>,
    pub data: Box<RawValue>,
    /// The typed event, if it is one that any game can have.
    pub record: Option<Box<MatchEvent>>,
    pub text: String,
    pub game: u8,
    pub turn: u32,
    pub basis: Basis,
    /// The effect of the action that gave it.
    pub effect: Option<usize>,
    pub violations: Vec<Violation>,
    pub cards: Vec<Card<F>>,
    pub secret: Option<UnsealedSecret<F>>,
}

pub(super) struct UnsealedSecret<F> {
    pub audience: Audience,
    pub value: Box<RawValue>,
    pub cards: Vec<Card<F>>,
}

pub(super) fn seal<G: Game>(
    state: &mut State<G>,
    unsealed: Vec<UnsealedEvent<G::Facts>>,
    action: &RawValue,
    violations: Vec<Violation>,
    Source { line, effect_lines, replaces }: Source,
    sender: &mut Sender,
) -> Vec<(Stored, EventView)> {
    let sent = ActionOpening { salt: Salt::new(sender.entropy), action, violations };
    let text = json::text(&sent);
    let Sender { at, role, seat, token, .. } = *sender;
    let commitment = Digest::of(text.as_bytes());
    let origin = Origin { at, role, seat, token, line, replaces, commitment };
    let first = state.head.seq + 1;
    state.origin = Some((first, origin));
    let mut sent = Some((text, sent.violations));

    let seal_one = |event: UnsealedEvent<G::Facts>| {
        let (action, secret_violations) = sent.take().unzip();
        let secret = event.secret.map(|UnsealedSecret { audience, value, cards }| {
            let secret = SecretOpening { salt: Salt::new(sender.entropy), value, cards };
            let text = json::text(&secret);
            (Seal::new(audience, &text), text, secret)
        });
        let own_line = event.effect.and_then(|at| effect_lines.get(at)).copied();
        let envelope = Envelope {
            line: own_line.filter(|&own| Some(own) != line),
            seq: state.head.seq + 1,
            action: action.is_some().then_some(origin),
            play: event.record.is_none().then_some(&event.data),
            record: event.record.is_some().then_some(&event.data),
            basis: event.basis,
            violations: event.violations,
            cards: event.cards,
            secret: secret.as_ref().map(|(seal, ..)| seal.clone()),
        };
        let body = json::text(&envelope);
        state.head = state.head.then(&body);
        let Envelope { seq, basis, mut violations, mut cards, secret: seal, .. } = envelope;
        violations.extend(secret_violations.into_iter().flatten());
        let (secret, opened) = secret.map(|(_, text, opened)| (text, opened)).unzip();
        cards.extend(opened.iter().flat_map(|opened| opened.cards.iter().cloned()));
        let view = EventView {
            seq,
            kind: event.kind,
            text: event.text,
            game: event.game,
            turn: event.turn,
            action_seq: first,
            at,
            by: Author::from(&origin),
            line: own_line.or(line),
            replaces,
            reason: None,
            record: event.record,
            subjects: event.subjects,
            basis,
            violations,
            undone: false,
            data: event.data,
            commitment: seal.map(|seal| seal.commitment),
            secret: opened.map(|opened| opened.value),
            cards: cards.iter().map(json::raw).collect(),
            hash: state.head.hash,
            table: None,
        };
        (Stored { seq, hash: state.head.hash, body, action, secret }, view)
    };
    unsealed.into_iter().map(seal_one).collect()
}
