//! Judges actions, a file for each part of play.

mod attach;
mod battle;
mod build;
mod cards;
mod contest;
mod damage;
mod deploy;
mod dice;
mod effects;
mod flow;
mod keywords;
mod order;
mod play;
mod resync;
mod set_up;
mod text;
mod triggers;
mod window;

use matchbook_core::{Basis, Refusal, Rule, Seat, Verdict};

use super::stats::Stats;
use super::table::Side;
use super::{Action, Edition, Effect, StarWars, rules};

type Decision<'a> = matchbook_core::Decision<'a, StarWars>;

const MAX_NAME: usize = 60;

pub(super) fn decide(d: &mut Decision, action: &Action) -> Verdict {
    match *action {
        Action::ChooseSides { dark, setup_points } => set_up::choose_sides(d, dark, setup_points),
        Action::DrawHand { seat, ref cards } => set_up::draw_hand(d, seat, cards),
        Action::Exchange { seat, ref cards, ref drawn } => set_up::exchange(d, seat, cards, drawn),
        Action::Place(ref placement) => set_up::place(d, placement),
        Action::PlaceUnfinished { seat, ref card, counters, ref drawn } => {
            set_up::place_unfinished(d, seat, card, counters, drawn.as_slice())
        }
        Action::EndSetUp { seat } => set_up::end(d, seat),
        Action::Draw { seat, ref card } => build::draw(d, seat, card.as_slice()),
        Action::BuildRoll { seat, face } => dice::build_roll(d, seat, face),
        Action::Build { seat, counters, ref card } => {
            build::build(d, seat, counters, card.as_ref())
        }
        Action::AddCounters { seat, slot, counters } => {
            build::add_counters(d, seat, slot, counters)
        }
        Action::Deploy(ref deployment) => deploy::deploy(d, deployment),
        Action::Return { seat, ref unit, arena } => build::return_unit(d, seat, unit, arena),
        Action::Reorder { seat, ref unit, ref top } => build::reorder(d, seat, unit, top),
        Action::Attach { seat, ref unit, ref onto } => attach::attach(d, seat, unit, onto.as_ref()),
        Action::EndBuild { seat } => build::end(d, seat),
        Action::Retreat { seat, ref units } => build::retreat(d, seat, units),
        Action::Bid { seat, force, ref unit } => contest::bid(d, seat, force, unit.as_ref()),
        Action::LoseContest { seat } => contest::lose(d, seat),
        Action::Attack { seat, ref unit, ref target, ref dice } => match dice {
            Some(dice) => battle::plain_attack(d, seat, unit, target, dice),
            None => battle::attack(d, seat, unit, target),
        },
        Action::Hold { seat, ref unit } => battle::hold(d, seat, unit),
        Action::Roll { seat, ref dice } => dice::roll(d, seat, dice),
        Action::Reroll { seat, ref dice, ref faces } => keywords::lucky(d, seat, dice, faces),
        Action::Overkill { seat, ref target, hits } => {
            damage::overkill(d, seat, target.as_ref(), hits)
        }
        Action::DiscardUnit { seat, ref unit } => damage::stated_discard(d, seat, unit),
        Action::Pass { seat } => window::pass(d, seat),
        Action::BothPass {} => window::both_pass(d),
        Action::PassOn {} => window::pass_on(d),
        Action::UseKeyword(ref used) => keywords::activate(d, used),
        Action::PlayBattle { seat, ref card, force, enhance, ref effects } => {
            play::battle_card(d, seat, card, force, enhance, effects.as_deref())
        }
        Action::UseAbility(ref used) => play::ability(d, used),
        Action::Trigger { seat, ref source, ref name, ref effects } => {
            triggers::declare(d, seat, source, name.as_deref(), effects.as_deref())
        }
        Action::Resolve { seat, trigger, ref effects, ref choices, ref drawn, ref cards } => {
            play::resolve(d, seat, trigger, text::Told { effects, choices, drawn, cards })
        }
        Action::StaticAbility { seat, ref source, ref effects } => {
            play::static_ability(d, seat, source, effects)
        }
        Action::EndTurn { .. } => order::end_turn(d),
        Action::Resync(ref resync) => resync::resync(d, resync),
    }?;
    flow::advance(d);
    text::resolve_unasked(d)
}

pub(super) fn repair(d: &mut Decision, effect: &Effect) -> Verdict {
    let source = effects::Source { seat: d.table().dark, unit: None, is_repair: true };
    effects::apply(d, &source, std::slice::from_ref(effect))?;
    flow::advance(d);
    Ok(())
}

fn stats<'d>(d: &'d Decision) -> Stats<'d> {
    Stats::new(d.table(), d.cards())
}

fn side<'d>(d: &'d Decision, seat: Seat) -> &'d Side {
    &d.table().sides[seat]
}

fn is_early(d: &Decision) -> bool {
    d.table().edition == Edition::Early
}

/// "Dark Side" or "Light Side".
fn who(d: &Decision, seat: Seat) -> String {
    d.table().allegiance(seat).to_string()
}

fn impossible<T>(rule: Rule, message: impl Into<String>) -> Verdict<T> {
    Err(Refusal::impossible(rule, message))
}

/// Gives the following events this basis, unless their basis is already a weaker one.
fn weaken(d: &mut Decision, basis: Basis) {
    let usual = d.set_basis(basis);
    d.set_basis(usual.max(basis));
}

/// Marks the events from here on as unchecked, unless the checks had all that they need.
fn unchecked_unless(d: &mut Decision, known: bool) {
    if !known {
        weaken(d, Basis::Unchecked);
    }
}

/// Runs part of a decision, and then restores the basis that events had before it.
fn with_basis<T>(d: &mut Decision, basis: Basis, part: impl FnOnce(&mut Decision) -> T) -> T {
    let usual = d.set_basis(basis);
    let result = part(d);
    d.set_basis(usual);
    result
}

fn pay_force(d: &mut Decision, seat: Seat, force: u16) -> Verdict {
    let has = side(d, seat).force;
    let may_suffice = force > 0 && text::doubts_shortfall(d);
    if force > has && !may_suffice {
        let fault = format!("This costs {force} Force, and the {} has {has}.", who(d, seat));
        d.irregular(rules::FORCE, fault)?;
    }
    if force > 0 {
        d.emit(super::Event::ForceChanged { seat, amount: -i32::from(force) });
    }
    Ok(())
}

/// The name of an ability, trigger or counter.
fn checked_name(name: &str) -> Verdict<String> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > MAX_NAME || name.contains(char::is_control) {
        let fault = format!("`name` is one line of 1 to {MAX_NAME} characters.");
        return Err(Refusal::malformed(fault));
    }
    Ok(name.to_owned())
}
