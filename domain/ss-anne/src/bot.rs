//! Plays every seat, shuffles the decks and throws the dice.

use std::sync::Arc;

use matchbook_core::{DeckList, Game, MatchAction, PerSeat, Plan, Prompt, Scope, Seat, Sight};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::SsAnne;
use super::action::{Action, Play, ShipDraw, Trainers};
use super::battle::{Battle, Side, Stage, Window};
use super::components::{
    ComponentSet, Printed, ShipCardKind, Space, Trainer, TrainerKind, Wild, find,
};
use super::effect::Effect;
use super::options::{BattleCards, ChoosesFirst, FullHand, Options};
use super::table::{Deck, Step, Table};

/// An imported set may have a Gary whom nobody can beat.
const PATIENCE: u16 = 400;

pub struct Bot {
    /// The match's set, or else the demo set, whose parts are then declared as they come up.
    set: Arc<ComponentSet>,
    minis: Stack,
    trainers: Stack,
    ss_anne: Stack,
    hands: PerSeat<Vec<String>>,
    /// The turn in which one of three or more players gives up.
    concession: Option<u16>,
}

struct Stack {
    deck: Vec<String>,
    discard: Vec<String>,
}

impl Stack {
    fn new(cards: &[impl Printed], rng: &mut ChaCha8Rng) -> Self {
        let copies = cards.iter().flat_map(|it| vec![it.name().to_owned(); it.copies().into()]);
        let mut deck: Vec<_> = copies.collect();
        deck.shuffle(rng);
        Self { deck, discard: Vec::new() }
    }

    fn draw(&mut self, count: u16, rng: &mut ChaCha8Rng) -> Vec<String> {
        if self.deck.len() < count.into() {
            self.discard.shuffle(rng);
            self.deck.splice(0..0, self.discard.drain(..));
        }
        self.deck.split_off(self.deck.len().saturating_sub(count.into()))
    }
}

impl matchbook_core::Bot<SsAnne> for Bot {
    fn plan(
        _: (),
        _: &[DeckList<ComponentSet>],
        rng: &mut ChaCha8Rng,
    ) -> Result<Plan<SsAnne>, String> {
        let mut options = Options::default();
        match rng.random_range(0..10) {
            0 | 1 => options.components = None,
            2 => (options.full_hand, options.battles_on_start) = (FullHand::StopDrawing, true),
            3 => (options.winner_may_switch, options.zero_move) = (false, true),
            4 => {
                options.chooses_first = ChoosesFirst::Defender;
                options.battle_cards = BattleCards::AfterThrows;
            }
            _ => {}
        }
        let seats = rng.random_range(SsAnne::SEATS);
        Ok(Plan { seats, options, decks: Vec::new(), register_decks: false })
    }

    fn new(sight: &Sight<SsAnne>, _: &[DeckList<ComponentSet>], rng: &mut ChaCha8Rng) -> Self {
        let set = Arc::new(sight.table.set().unwrap_or(ComponentSet::demo()).clone());
        Self {
            minis: Stack::new(&set.minis, rng),
            trainers: Stack::new(&set.trainers, rng),
            ss_anne: Stack::new(&set.ss_anne, rng),
            hands: PerSeat::new(sight.setup.seats, |_| Vec::new()),
            concession: rng.random_ratio(1, 5).then(|| rng.random_range(1..12)),
            set,
        }
    }

    fn next(
        &mut self,
        sight: &Sight<SsAnne>,
        _: &Prompt,
        rng: &mut ChaCha8Rng,
    ) -> matchbook_core::Action<SsAnne> {
        let table = sight.table;
        let gives_up = table.playing().count() > 2
            && rng.random_ratio(1, 3)
            && self.concession.take_if(|turn| *turn <= table.turn).is_some();
        if gives_up || table.turn > PATIENCE {
            let seat = pick(table.playing(), rng);
            self.trainers.discard.append(&mut self.hands[seat]);
            return matchbook_core::Action::Match(MatchAction::Concede {
                seat,
                scope: Scope::Game,
            });
        }
        matchbook_core::Action::Play(match (self.owed(table, rng), &table.battle) {
            (Some(action), _) => action,
            (None, Some(battle)) => self.fight(table, battle, rng),
            (None, None) => self.take_turn(table, rng),
        })
    }
}

impl Bot {
    fn owed(&mut self, table: &Table, rng: &mut ChaCha8Rng) -> Option<Action> {
        if let Some(due) = table.due.first() {
            let (seat, count) = (due.seat, table.takes(due.seat, due.deck));
            // Without a set, the record cannot tell that a deck has run out.
            let from = |stack: &mut Stack, spare: &str, rng: &mut ChaCha8Rng| {
                let mut cards = stack.draw(count, rng);
                cards.resize(count.into(), spare.to_owned());
                cards
            };
            if due.deck == Deck::Minis {
                let cards = from(&mut self.minis, &self.set.minis[0].name, rng);
                return Some(Action::DrawMinis { seat, cards });
            }
            let mut cards = from(&mut self.trainers, &self.set.trainers[0].name, rng);
            self.hands[seat].extend_from_slice(&cards);
            cards.retain(|_| rng.random_ratio(4, 5));
            return Some(Action::DrawTrainers(Trainers { seat, count: None, cards }));
        }
        let seat = table.discarder()?;
        self.hands[seat].shuffle(rng);
        let cards: Vec<_> =
            self.hands[seat].drain(..usize::from(table.players[seat].excess())).collect();
        self.trainers.discard.extend_from_slice(&cards);
        Some(Action::Discard(Trainers { seat, count: None, cards }))
    }

    fn take_turn(&mut self, table: &Table, rng: &mut ChaCha8Rng) -> Action {
        let seat = match table.step {
            Step::SetUp => pick(table.playing(), rng),
            Step::Done => table.after(table.current),
            _ => table.current,
        };
        let space = table.players[seat].space;
        let declares = table.set().is_none();
        match table.step {
            Step::Move => {
                let spaces = self.distance(table, space, rng);
                let is_new = table.space(space + spaces).is_none();
                let onto = is_new.then(|| self.set.board[usize::from(space + spaces)]);
                Action::Move { seat, spaces: spaces.cast_signed(), onto }
            }
            Step::Challenge => match table.met_at(seat, space).choose(rng) {
                Some(opponent) if rng.random_ratio(1, 2) => Action::Challenge { seat, opponent },
                _ => Action::Pass { seat },
            },
            Step::Teleport => match table.teleport_targets(seat).choose(rng) {
                Some(opponent) if rng.random_ratio(2, 3) => Action::Teleport { seat, opponent },
                _ => Action::Pass { seat },
            },
            Step::DrawSsAnne => self.draw_ship_card(seat, declares, rng),
            Step::Cabin => {
                let team = if table.gary.is_empty() { names(&self.set.gary) } else { Vec::new() };
                Action::HandGary { seat, roller: pick(table.others(seat), rng), team }
            }
            Step::SetUp | Step::Roll | Step::Battle | Step::Done => {
                self.play(table, seat, None, rng).unwrap_or_else(|| {
                    let dice = table.options.movement_dice.clone().unwrap_or_default();
                    Action::Roll { seat, red: face(&dice.red, rng), white: face(&dice.white, rng) }
                })
            }
        }
    }

    /// The bot usually moves as far as the dice allow, but may stop early on a Draw 2 space.
    fn distance(&self, table: &Table, from: u16, rng: &mut ChaCha8Rng) -> u16 {
        let ahead = &self.set.board[usize::from(from)..];
        let reach = table.reach().unwrap_or(0).min(super::table::count(ahead.len() - 1));
        let draw_two = (1..=reach).rfind(|&spaces| ahead[usize::from(spaces)] == Space::DrawTwo);
        match rng.random_range(0..6) {
            0 => rng.random_range(u16::from(!table.options.zero_move).min(reach)..=reach),
            1 | 2 => draw_two.unwrap_or(reach),
            _ => reach,
        }
    }

    fn draw_ship_card(&mut self, seat: Seat, declares: bool, rng: &mut ChaCha8Rng) -> Action {
        let name = self.ss_anne.draw(1, rng).concat();
        self.ss_anne.discard.push(name.clone());
        let listed = find(&self.set.ss_anne, &name).expect("the deck was made from the set");
        let mut effects = Vec::from_iter(listed.text.as_ref().map(|_| Effect::Heal { seat }));
        let (mut kind, mut wild, mut reward) = (None, Vec::new(), None);
        if declares {
            (kind, wild) = (Some(listed.kind), names(&listed.wild));
            reward = (listed.kind == ShipCardKind::Encounter).then_some(listed.reward);
            effects.extend(draws(seat, listed.draw_minis, listed.draw_trainers));
        }
        Action::DrawSsAnne(ShipDraw {
            seat,
            card: (!declares).then_some(name),
            kind,
            wild,
            reward,
            effects,
        })
    }

    fn fight(&mut self, table: &Table, battle: &Battle, rng: &mut ChaCha8Rng) -> Action {
        let seat_of = |side| battle.thrower(side).unwrap_or(battle.challenger);
        match battle.stage(table) {
            Stage::Roller => {
                let seat = battle.challenger;
                Action::NameRoller { seat, roller: pick(table.others(seat), rng) }
            }
            Stage::SendOut(side) => {
                let seat = seat_of(side);
                let standing = table.players[seat].pokemon(false);
                Action::SendOut { seat, pokemon: pick(standing.into_iter(), rng).to_string() }
            }
            Stage::Card(seat, window) => {
                let side = battle.side_of(seat).map(|side| (side, window));
                self.play(table, seat, side, rng).unwrap_or(Action::Pass { seat })
            }
            Stage::Throws | Stage::Compare | Stage::Lost(_) => {
                let side =
                    pick(Side::BOTH.into_iter().filter(|&it| battle[it].balls.is_none()), rng);
                let mut dice = battle.dice(table, side);
                if dice.is_empty() {
                    // Each wild Pokémon of the demo set throws what its mini card does.
                    let name = battle.pokemon(side);
                    let mini = name.and_then(|name| find(&self.set.minis, name.as_str()));
                    dice = mini.map_or(dice, |mini| &mini.dice);
                }
                let balls = self.set.faces(dice).into_iter().map(|die| face(die, rng)).collect();
                Action::Throw { seat: seat_of(side), balls, side: Some(side) }
            }
        }
    }

    /// Perhaps plays a card that would help: a battle card in a fight, and otherwise a special one.
    fn play(
        &mut self,
        table: &Table,
        seat: Seat,
        fight: Option<(Side, Window)>,
        rng: &mut ChaCha8Rng,
    ) -> Option<Action> {
        let set = self.set.clone();
        let kind = if fight.is_some() { TrainerKind::Battle } else { TrainerKind::Special };
        let is_last_chance = matches!(fight, Some((_, Window::BeforeDefeat)));
        let fainted = table.players[seat].pokemon(true);
        let helps = |it: &Trainer| {
            it.kind == kind && if it.revive { !fainted.is_empty() } else { !is_last_chance }
        };
        let held = self.hands[seat].iter().map(|name| find(&set.trainers, name)).enumerate();
        let (index, listed) =
            held.filter_map(|(at, it)| Some((at, it.filter(|it| helps(it))?))).choose(rng)?;
        if !is_last_chance && !rng.random_ratio(1, if fight.is_some() { 4 } else { 2 }) {
            return None;
        }
        let card = self.hands[seat].remove(index);
        self.trainers.discard.push(card.clone());
        let mut effects = Vec::from_iter(listed.text.as_ref().map(|_| match fight {
            Some((side, _)) => Effect::ExtraBalls { side, count: 1 },
            None => Effect::ExtraSpaces { count: 2 },
        }));
        if table.set().is_none() {
            effects.extend(draws(seat, listed.draw_minis, listed.draw_trainers));
        }
        let pokemon = fainted.choose(rng).filter(|_| listed.revive).map(ToString::to_string);
        let kind = table.set().is_none().then_some(kind);
        Some(Action::PlayTrainer(Play { seat, card, kind, pokemon, effects }))
    }
}

fn draws(seat: Seat, minis: u8, trainers: u8) -> impl Iterator<Item = Effect> {
    let minis = (minis > 0).then_some(Effect::DrawMinis { seat, count: minis });
    minis
        .into_iter()
        .chain((trainers > 0).then_some(Effect::DrawTrainers { seat, count: trainers }))
}

fn names(team: &[Wild]) -> Vec<String> {
    team.iter().map(|wild| wild.name.clone()).collect()
}

fn face(die: &[u8], rng: &mut ChaCha8Rng) -> u8 {
    pick(die.iter().copied(), rng)
}

fn pick<T>(items: impl Iterator<Item = T>, rng: &mut ChaCha8Rng) -> T {
    items.choose(rng).expect("the table waits only for what can be done")
}
