//! Says a program back in plain words, so that a judge sees what was understood.

use std::fmt::{self, Display, Formatter};

use super::program::*;
use crate::effect::{Modifier, Prohibition};
use crate::facts::{Keyword, KeywordName};

pub(super) fn say(abilities: &[Ability]) -> String {
    let sentence = |ability: &Ability| {
        let mut words = format!("{ability}.");
        words[..1].make_ascii_uppercase();
        words
    };
    listed(abilities.iter().map(sentence), " ")
}

pub fn listed(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(between)
}

/// The items between `lead` and `end`, or nothing if there are none.
fn led<T: Display>(lead: &str, items: &[T], between: &str, end: &str) -> String {
    if items.is_empty() { String::new() } else { format!("{lead}{}{end}", listed(items, between)) }
}

fn some(count: impl Display, thing: &str) -> String {
    let count = count.to_string();
    format!("{count} {thing}{}", if count == "1" || count == "up to 1" { "" } else { "s" })
}

fn of(resource: Resource, count: impl Display) -> String {
    match resource {
        Resource::Force => format!("{count} Force"),
        Resource::BuildPoints => some(count, "build point"),
    }
}

fn titled(words: &str) -> String {
    let title = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    listed(words.split(' ').map(title), " ")
}

fn keyword(Keyword { name, value, force }: Keyword) -> String {
    let price = force.map(|force| format!(" for {force} Force")).unwrap_or_default();
    match name {
        KeywordName::Armor | KeywordName::Overkill | KeywordName::Intercept => {
            format!("{name}{price}")
        }
        KeywordName::Equip => format!("{name} for {}{price}", some(value, "build point")),
        _ => format!("{name} {value}{price}"),
    }
}

fn modifier(it: &Modifier) -> String {
    match *it {
        Modifier::Speed(amount) => format!("{amount:+} speed"),
        Modifier::Power(amount) => format!("{amount:+} power"),
        Modifier::Health(amount) => format!("{amount:+} health"),
        Modifier::Keyword(it) => keyword(it),
        Modifier::Dice(dice) => format!("{dice} attack dice"),
        Modifier::StackLimit(cards) => format!("a stack of up to {cards} cards"),
        Modifier::Can(what) => format!("\"may {what}\""),
        Modifier::Cant(Prohibition::BeDamaged) => "all damage to it prevented".to_owned(),
        Modifier::Cant(what) => format!("\"can't {what}\""),
    }
}

/// Implements `Display` with a `match` whose arms give the words.
macro_rules! said {
    ($($type:ty { $($pattern:pat => $words:expr,)* })*) => {$(
        impl Display for $type {
            fn fmt(&self, f: &mut Formatter) -> fmt::Result {
                match self {
                    $($pattern => write!(f, "{}", $words),)*
                }
            }
        }
    )*};
}

said! {
    Ability {
        Self::Keyword(it) => format!("this card has {}", keyword(*it)),
        Self::TreatedAs(subtype) => format!("this unit also has the subtype {}", titled(subtype)),
        Self::HoldsNoArena => "this unit does not count toward controlling its arena",
        Self::Pilot(subtypes) => {
            format!("this unit can pilot a {}", listed(subtypes.iter().map(|it| titled(it)), " or "))
        },
        Self::Standing(Standing { who, boons, per, conditions }) => format!(
            "{who} gets {}{}{}",
            listed(boons, " and "),
            listed(per, ""),
            led(" as long as ", conditions, " and ", ""),
        ),
        Self::Activated(Activated { is_reserves, costs, instructions, limits }) => format!(
            "{}{}{}{}",
            led("only ", limits, " and only ", ", "),
            if *is_reserves { "from the build zone, " } else { "" },
            led("", costs, " and ", ": "),
            listed(instructions, "; then "),
        ),
        Self::Triggered(Triggered { occasion, conditions, instructions }) => format!(
            "{occasion}, {}{}",
            led("if ", conditions, " and ", ", "),
            listed(instructions, "; then "),
        ),
    }
    Boon {
        Self::Modifier(it) => modifier(it),
        Self::Ability(it) => format!("\"{it}\""),
        Self::Protection(amount) => format!("{amount} damage prevented when it would be damaged"),
        Self::ExtraPilot => "room for an extra Pilot",
    }
    Cost {
        Self::Pay(resource, amount) => format!("pay {}", of(*resource, amount)),
        Self::PayX(resource) => format!("pay {}", of(*resource, "X")),
        Self::Tap => "tap this unit",
        Self::Discard(arena) => format!("discard this unit from the {arena} arena"),
        Self::DamageCounters(count) => format!("put {} on this unit", some(count, "damage counter")),
    }
    Limit {
        Self::OwnBuildStep => "during your build step",
        Self::WouldAttack => "when this unit would attack",
        Self::NoAttack => "when no unit is attacking",
        Self::OncePerTurn => "once per turn",
    }
    Occasion {
        Self::Upkeep => "as Upkeep when your build step starts",
        Self::Bounty => "as a Bounty when your next build step starts",
        Self::BuildRoll => "when the roll for build points is made",
        Self::OwnBuildStep => "when your build step starts",
        Self::BattleStarts(None) => "when the battle phase starts",
        Self::BattleStarts(Some(arena)) => format!("when the {arena} battle step starts"),
        Self::BattleEnds(None) => "when the battle phase ends",
        Self::BattleEnds(Some(arena)) => format!("when the {arena} battle step ends"),
        Self::Attacks(target) => format!("when this unit attacks{}", led(" one ", target.as_slice(), "", "")),
        Self::Deployed(who) => format!("when you deploy {who}"),
        Self::TurnEnds => "when the turn ends",
        Self::Discarded(arena) => format!("when this unit is discarded from the {arena} arena"),
    }
    Instruction {
        Self::Choose(units) => format!("choose one {units}"),
        Self::ChoosePlayer => "choose a player",
        Self::ChooseArena => "choose an arena",
        Self::Give { who, modifiers, per, lasts } => format!(
            "{who} gets {}{} {lasts}",
            listed(modifiers.iter().map(modifier), " and "),
            listed(per, ""),
        ),
        Self::Prevent(who, amount) => format!("prevent {amount} damage to {who}"),
        Self::Damage(who, amount) => format!("do {amount} damage to {who}"),
        Self::DiceOfDamage(who, dice) => format!("do {dice} dice of damage to {who}"),
        Self::Overload(who, amount) => format!("{who} does {amount} damage to itself when the attack ends"),
        Self::PutCounters(who, count) => format!("put {} on {who}", some(count, "damage counter")),
        Self::RemoveCounters(who, count) => format!("remove {} from {who}", some(count, "damage counter")),
        Self::Handle(handling, who) => match handling {
            Handling::Tap => format!("tap {who}"),
            Handling::Untap => format!("untap {who}"),
            Handling::Retreat => format!("retreat {who}"),
            Handling::Discard => format!("discard {who}"),
            Handling::ReturnToHand => format!("return {who} to its owner's hand"),
        },
        Self::Gain { player, resource, amount, per } => format!(
            "{} {}{}",
            does(*player, if *amount < 0 { "lose" } else { "gain" }),
            of(*resource, amount.abs()),
            listed(per, ""),
        ),
        Self::Pay(player, resource, amount) => format!("{} {}", does(*player, "pay"), of(*resource, amount)),
        Self::Draw(player, count) => format!("{} {}", does(*player, "draw"), some(count, "card")),
        Self::DiscardFromHand(player, count) => {
            format!("{} {} from the hand", does(*player, "discard"), some(count, "card"))
        },
        Self::DiscardFromDeck(player, count) => {
            format!("{} the top {} of the deck", does(*player, "discard"), some(count, "card"))
        },
        Self::RemoveFromGame(count) => {
            format!("remove {} in your discard pile from the game", some(count, "card"))
        },
        Self::Search(wanted) => format!("search your deck for one {wanted}, show it and put it into your hand"),
        Self::Shuffle => "shuffle your deck",
        Self::Disrupt(kinds) => format!("disrupt one {}", listed(kinds, " or ")),
        Self::ForbidBattleCards(player) => format!("{player} can't play Battle cards this turn"),
        Self::If { conditions, then, otherwise } => format!(
            "if {}, {}{}",
            listed(conditions, " and "),
            listed(then, " and "),
            led("; otherwise ", otherwise, " and ", ""),
        ),
        Self::May { player, offer, then, otherwise } => format!(
            "{player} may {}{}{}",
            match &offer[..] {
                [Self::Pay(_, resource, amount)] => format!("pay {}", of(*resource, amount)),
                [search @ Self::Search(_)] => search.to_string(),
                _ => format!("choose this: {}", listed(offer, " and ")),
            },
            led("; if so, ", then, " and ", ""),
            led("; otherwise ", otherwise, " and ", ""),
        ),
        Self::Either(options) => listed(options, ", or "),
    }
    Amount {
        Self::Exactly(amount) => amount,
        Self::UpTo(amount) => format!("up to {amount}"),
        Self::All => "all",
        Self::X => "X",
    }
    Count {
        Self::X => " times X",
        Self::DamageOn(who) => format!(" for each damage counter on {who}"),
        Self::Units(units) => format!(" for each {units}"),
    }
    Player {
        Self::You => "you",
        Self::Opponent => "your opponent",
        Self::Chosen => "that player",
        Self::Side(side) => format!("the {side}"),
        Self::Disrupted => "its controller",
    }
    Who {
        Self::This => "this unit",
        Self::It => "it",
        Self::Chosen => "that unit",
        Self::Attacker => "the attacking unit",
        Self::Host(units) => format!("the {units} that it is on"),
        Self::One(units) => format!("one {units}"),
        Self::Each(units) => format!("each {units}"),
    }
    Units {
        Self { whose, is_other, sorts, place } => format!(
            "{}{}unit{}{}",
            if *is_other { "other " } else { "" },
            led("", &sorts.iter().map(|it| listed(it, " ")).collect::<Vec<_>>(), " or ", " "),
            match whose {
                Some(Player::You) => " of yours".to_owned(),
                Some(player) => format!(" of {player}'s"),
                None => String::new(),
            },
            led(" in ", place.as_slice(), "", ""),
        ),
    }
    Trait {
        Self::Type(arena) => arena,
        Self::Subtype(subtype) => titled(subtype),
        Self::Side(Some(side)) => side,
        Self::Side(None) => "neutral",
        Self::Named(name) => titled(name),
        Self::Namesake => "same-named",
        Self::Unique => "unique",
        Self::Tapped => "tapped",
        Self::Damaged => "damaged",
        Self::Attacking => "attacking",
        Self::Piloted => "piloted",
        Self::Not(it) => match **it {
            Self::Tapped | Self::Damaged => format!("un{it}"),
            _ => format!("non-{it}"),
        },
    }
    Place {
        Self::Arena(arena) => format!("the {arena} arena"),
        Self::ChosenArena => "that arena",
        Self::AnyArena => "any arena",
        Self::Anywhere => "any arena or the build zone",
    }
    Wanted {
        Self { kind, traits } => format!(
            "{}{}",
            led("", traits, " ", " "),
            kind.map_or("card".to_owned(), |it| it.to_string()),
        ),
    }
    Condition {
        Self::Is(who, units) => match (&units.sorts[..], units.place) {
            ([], Some(place)) => format!("{who} is in {place}"),
            (sorts, _) => format!("{who} is {}", listed(sorts.iter().flatten(), " ")),
        },
        Self::Attacks(who, target) => format!("{who} is attacking {target}"),
        Self::Any(units) => format!("there is some {units}"),
        Self::No(units) => format!("there is no {units}"),
    }
}

fn does(player: Player, verb: &str) -> String {
    format!("{player} {verb}{}", if player == Player::You { "" } else { "s" })
}
