//! One action being judged.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::envelope::Source;
use super::limits::Added;
use super::seal::{self, UnsealedEvent, UnsealedSecret};
use super::secret::Audience;
use super::series::{self, Series};
use super::state::{Fact, Play, State};
use super::{
    Action, Basis, Card, CardId, Cards, Catalogue, DeckList, Enforcement, EventView, Game,
    MatchAction, MatchEvent, MatchSecret, Mentioned, Mentions, Refusal, RefusalKind, Role, Rule,
    Rules, Seat, Sender, Setup, Sight, Stored, Verdict, Violation, json,
};

/// What a game uses to judge one action. It holds the table as the sender knows it. Each emitted
/// event changes that table at once, so the game can look at it to find what follows. A refusal
/// discards everything.
pub struct Decision<'a, G: Game> {
    state: &'a mut State<G>,
    catalogue: &'a Catalogue<G::Facts>,
    role: Role,
    seat: Option<Seat>,
    flag: bool,
    basis: Basis,
    /// The effect of the action that is being entered.
    effect: Option<usize>,
    is_rehearsal: bool,
    /// False for results, rulings and the like, which a full match still has room for.
    is_play: bool,
    /// Cards that the action named, whose facts the log may not have yet.
    pub(super) named: BTreeMap<CardId, Card<G::Facts>>,
    /// What the log keeps in place of the action as sent, when that holds free text.
    pub(super) kept_as: Option<Box<RawValue>>,
    /// Violations that have been found and will be stored with the next event.
    violations: Vec<Violation>,
    secret_violations: Vec<Violation>,
    unsealed: Vec<UnsealedEvent<G::Facts>>,
}

impl<G: Game> Decision<'_, G> {
    pub fn table(&self) -> &G::Table {
        &self.state.play.table
    }

    pub fn setup(&self) -> &Setup<G> {
        &self.state.setup
    }

    pub fn cards(&self) -> &Cards<G::Facts> {
        &self.state.cards
    }

    pub fn sight(&self) -> Sight<'_, G> {
        self.state.sight(self.table())
    }

    /// The seat's deck list, if it was registered and the sender may see it.
    pub fn deck(&self, seat: Seat) -> Option<&DeckList<G::Facts>> {
        self.state.play.decks[seat].as_deref()
    }

    /// Whether an irregular action is being recorded rather than refused.
    pub fn is_flagging(&self) -> bool {
        self.flag
    }

    /// Whether only the table that the action leaves is wanted, and no verdict on it.
    pub fn is_rehearsal(&self) -> bool {
        self.is_rehearsal
    }

    /// Says which of the action's effects gives the events that follow.
    pub fn set_effect(&mut self, index: Option<usize>) {
        self.effect = index;
    }

    /// The seat that sent the action, unless staff did.
    pub fn sending_seat(&self) -> Option<Seat> {
        self.seat
    }

    pub fn is_game_over(&self) -> bool {
        !self.series().playing
    }

    /// Sets the basis of the events that follow, and returns the previous basis.
    pub fn set_basis(&mut self, basis: Basis) -> Basis {
        std::mem::replace(&mut self.basis, basis)
    }

    pub fn emit(&mut self, event: G::Event) {
        self.push(&Fact::Play(&event, None), &event, None::<(_, &())>);
    }

    /// Emits one event with a weaker basis than the others have.
    pub fn emit_as(&mut self, basis: Basis, event: G::Event) {
        let usual = self.set_basis(basis.max(self.basis));
        self.emit(event);
        self.set_basis(usual);
    }

    /// Emits an event with a hidden part, which these seats, the sender and judges may open.
    pub fn emit_secret(&mut self, event: G::Event, seats: &[Seat], secret: G::Secret) {
        self.push(&Fact::Play(&event, Some(&secret)), &event, Some((Audience::of(seats), &secret)));
    }

    /// The action breaks a rule but can have happened. Refuses it, unless staff are flagging.
    /// The message becomes public, so it names no hidden card.
    pub fn irregular(&mut self, rule: Rule, message: impl Into<String>) -> Verdict {
        let violation = self.flagged(rule, message.into())?;
        self.violations.push(violation);
        Ok(())
    }

    /// Like [`Self::irregular`], for a finding that rests on hidden cards or a deck list. Only
    /// those who may know what the sender knew are told of it.
    pub fn irregular_in_secret(&mut self, rule: Rule, message: impl Into<String>) -> Verdict {
        let violation = self.flagged(rule, message.into())?;
        self.secret_violations.push(violation);
        Ok(())
    }

    /// How many events the action has given so far, which is also the index of the next.
    pub fn emitted(&self) -> usize {
        self.unsealed.len()
    }

    /// Gives a declared event of this action its basis, now that its card's text has been run.
    pub fn vouch_for(&mut self, index: usize, basis: Basis) {
        if let Some(event) = self.unsealed.get_mut(index).filter(|it| it.basis == Basis::Declared) {
            event.basis = basis;
        }
    }

    /// Like [`Self::irregular`], for an event that this action has already given.
    pub fn irregular_at(&mut self, index: usize, rule: Rule, message: String) -> Verdict {
        let violation = self.flagged(rule, message)?;
        match self.unsealed.get_mut(index) {
            Some(event) => event.violations.push(violation),
            None => self.violations.push(violation),
        }
        Ok(())
    }

    /// Ends the game, and the match if that settles it. `reason` is one of [`Game::ENDINGS`].
    pub fn end_game(&mut self, winner: Option<Seat>, reason: &'static str) {
        series::end_game(self, winner, reason);
    }

    pub(super) fn catalogue(&self) -> &Catalogue<G::Facts> {
        self.catalogue
    }

    pub(super) fn series(&self) -> &Series {
        &self.state.play.series
    }

    pub(super) fn prize_penalties(&self) -> &[Enforcement] {
        &self.state.play.prize_penalties
    }

    pub(super) fn role(&self) -> Role {
        self.role
    }

    pub(super) fn emit_match_event(&mut self, event: MatchEvent) {
        self.push(&Fact::Record(&event, None), &event, None::<(_, &())>);
    }

    pub(super) fn emit_match_secret(
        &mut self,
        event: MatchEvent,
        to: Audience,
        secret: MatchSecret,
    ) {
        self.push(&Fact::Record(&event, Some(&secret)), &event, Some((to, &secret)));
    }

    /// `play` is the table as it was just after event `to`.
    pub(super) fn rewind(&mut self, to: u32, play: Play<G>) {
        self.state.play = play;
        self.emit_match_event(MatchEvent::Rewound { to });
    }

    /// Staff act for anyone, and a seat only for itself.
    pub(super) fn acting_for(&self, actor: Option<Seat>) -> Verdict {
        match actor {
            _ if self.role > Role::Seat => Ok(()),
            Some(seat) if self.seat == Some(seat) => Ok(()),
            Some(seat) => Err(Refusal::forbidden(format!("Only {seat} or staff can enter this."))),
            None => Err(Refusal::forbidden("Only staff can enter this.")),
        }
    }

    pub(super) fn needs_role(&self, role: Role) -> Verdict {
        if self.role >= role {
            return Ok(());
        }
        Err(Refusal::forbidden(format!("This takes the role {role:?} or a higher one.")))
    }

    fn flagged(&self, rule: Rule, message: String) -> Verdict<Violation> {
        if self.flag {
            Ok(Violation { code: rule.code.into(), message })
        } else {
            Err(Refusal::new(RefusalKind::Irregular, rule.code, message))
        }
    }

    fn push(
        &mut self,
        fact: &Fact<G>,
        event: &impl Serialize,
        secret: Option<(Audience, &(impl Serialize + Mentions))>,
    ) {
        let Mentioned { subjects, cards, .. } = fact.mentions();
        let cards = self.introduce(&cards, Audience::EVERYONE);
        let secret = secret.map(|(audience, secret)| {
            let audience = audience.with(self.state.viewer);
            let cards = self.introduce(&Mentioned::by(secret).cards, audience);
            UnsealedSecret { audience, value: json::raw(secret), cards }
        });
        if self.is_rehearsal {
            return self.state.evolve(self.state.head.seq, fact);
        }
        let text = self.state.describe(fact, &[]);
        let seq = self.state.head.seq as usize + self.unsealed.len() + 1;
        self.state.evolve(u32::try_from(seq).unwrap_or(u32::MAX), fact);
        self.unsealed.push(UnsealedEvent {
            kind: fact.kind(),
            subjects,
            data: json::raw(event),
            record: fact.record(),
            text,
            game: self.series().game(),
            turn: G::progress(self.table()).turns,
            basis: self.basis,
            effect: self.effect,
            violations: std::mem::take(&mut self.violations),
            cards,
            secret,
        });
    }

    /// Gives the cards whose facts must be stored because this audience has not seen them yet.
    fn introduce(&mut self, cards: &[CardId], audience: Audience) -> Vec<Card<G::Facts>> {
        let mut cards: Vec<_> = cards.iter().map(|id| self.by_id(id)).collect();
        cards.retain(|card| !self.state.cards.is_known_to(card, audience));
        self.state.cards.learn(&cards, audience);
        cards
    }

    fn by_id(&self, id: &CardId) -> Card<G::Facts> {
        let named = self.named.get(id);
        let found =
            named.or_else(|| self.cards().find(id)).or_else(|| self.catalogue.get(id.as_str()));
        found.cloned().unwrap_or_else(|| Card::named(id.as_str()))
    }

    fn decide(&mut self, action: &Action<G>) -> Verdict {
        self.setup().check_seats(&Mentioned::by(action).seats)?;
        self.is_play =
            matches!(action, Action::Play(_) | Action::Match(MatchAction::RegisterDeck { .. }));
        match action {
            Action::Match(action) => series::decide(self, action),
            Action::Play(action) => {
                series::begin_game(self)?;
                self.acting_for(G::actor(self.table(), action))?;
                G::decide(self, action)
            }
        }
    }
}

impl<G: Game> State<G> {
    /// Judges one action and applies its events. After a refusal the state must be dropped.
    pub(super) fn act(
        &mut self,
        action: &Action<G>,
        source: Source,
        sender: &mut Sender,
    ) -> Verdict<Vec<(Stored, EventView)>> {
        self.deciding(&json::raw(action), source, sender, |d| d.decide(action))
    }

    pub(super) fn act_on_json(
        &mut self,
        action: &Value,
        source: Source,
        sender: &mut Sender,
    ) -> Verdict<Vec<(Stored, EventView)>> {
        self.act(&Action::parse(action)?, source, sender)
    }

    pub(super) fn rehearse(&mut self, action: &Action<G>, sender: &Sender) -> Verdict {
        Decision { is_rehearsal: true, ..self.decision(sender)? }.decide(action)
    }

    fn decision<'a, 's: 'a>(&'a mut self, sender: &Sender<'s>) -> Verdict<Decision<'a, G>> {
        if sender.viewer() != self.viewer {
            return Err(Refusal::forbidden("An action is judged on its sender's knowledge."));
        }
        Ok(Decision {
            catalogue: Rules::<G>::typed(sender.catalogue)?,
            state: self,
            role: sender.role,
            seat: sender.seat,
            flag: sender.flag,
            basis: Basis::Checked,
            effect: None,
            is_rehearsal: false,
            is_play: false,
            named: BTreeMap::new(),
            kept_as: None,
            violations: Vec::new(),
            secret_violations: Vec::new(),
            unsealed: Vec::new(),
        })
    }

    /// Runs `decide`, and seals what it emitted as the events of `action`.
    pub(super) fn deciding(
        &mut self,
        action: &RawValue,
        source: Source,
        sender: &mut Sender,
        decide: impl FnOnce(&mut Decision<G>) -> Verdict,
    ) -> Verdict<Vec<(Stored, EventView)>> {
        let cards_before = self.cards.count();
        let mut decision = self.decision(sender)?;
        decide(&mut decision)?;
        let Decision { mut unsealed, mut violations, secret_violations, kept_as, is_play, .. } =
            decision;
        match unsealed.last_mut() {
            Some(last) => last.violations.append(&mut violations),
            None => {
                return Err(Refusal::malformed("The action says nothing that can be recorded."));
            }
        }
        let added = Added { events: unsealed.len(), cards: self.cards.count() - cards_before };
        let action = kept_as.as_deref().unwrap_or(action);
        let events = seal::seal(self, unsealed, action, secret_violations, source, sender);
        self.charge(added);
        self.check_limits(sender.role, is_play, added)?;
        Ok(events)
    }
}
