//! Whether a set can be played. Each fault names its place, such as `minis[2].dice[0]`.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use matchbook_core::{CardFacts, name_key};

use super::{ComponentSet, MovementDice, Printed, ShipCard, ShipCardKind, Space, Trainer, Wild};

pub const MAX_SPACE: u16 = 499;
pub const MAX_FACE: u8 = 20;
pub const MAX_DICE: u8 = 8;
pub const MAX_WILD: u8 = 12;
pub const MAX_DRAW: u8 = 20;
const MAX_NAME: usize = 120;
const MAX_TEXT: usize = 500;
const MAX_DESIGNS: usize = 200;

type Checked = Result<(), String>;

pub fn is_name(name: &str) -> bool {
    !name.trim().is_empty() && name.chars().count() <= MAX_NAME && !name.contains(char::is_control)
}

impl CardFacts for ComponentSet {
    fn check(&self) -> Checked {
        name("name", &self.name)?;
        text("about", self.about.as_deref())?;
        self.check_board()?;
        self.movement_dice.check()?;
        within("battle_dice", "dice", self.battle_dice.len(), 1..=20)?;
        for (die, numbers) in &self.battle_dice {
            name("battle_dice", die)?;
            let at = format!("battle_dice.{die}");
            faces(&at, numbers)?;
            let varies = numbers.iter().any(|face| *face != numbers[0]);
            ensure(varies, &at, "needs two different faces, or a tie could last for ever")?;
        }
        deck("minis", &self.minis, 1, |at, mini| self.check_dice(at, &mini.dice))?;
        deck("trainers", &self.trainers, 0, check_trainer)?;
        let fewest = self.board.contains(&Space::SsAnne).into();
        deck("ss_anne", &self.ss_anne, fewest, |at, card| self.check_ship_card(at, card))?;
        self.check_team("gary", &self.gary)
    }
}

impl ComponentSet {
    fn check_board(&self) -> Checked {
        within("board", "spaces", self.board.len(), 2..=usize::from(MAX_SPACE) + 1)?;
        for (index, &space) in self.board.iter().enumerate() {
            let (at, is_last) = (format!("board[{index}]"), index + 1 == self.board.len());
            let start = (space == Space::Start) == (index == 0);
            ensure(start, &at, "the first space is `start`, and no other is")?;
            let cabin = (space == Space::Cabin) == is_last;
            ensure(cabin, &at, "the last space is `cabin`, and no other is")?;
        }
        Ok(())
    }

    fn check_dice(&self, card: &str, dice: &[String]) -> Checked {
        within(&format!("{card}.dice"), "dice", dice.len(), 1..=MAX_DICE.into())?;
        let Some(index) = dice.iter().position(|die| !self.battle_dice.contains_key(die)) else {
            return Ok(());
        };
        let known = self.battle_dice.keys().cloned().collect::<Vec<_>>().join(", ");
        Err(format!("{card}.dice[{index}]: `{}` is not among `battle_dice`: {known}", dice[index]))
    }

    fn check_team(&self, at: &str, team: &[Wild]) -> Checked {
        within(at, "Pokémon", team.len(), 1..=MAX_WILD.into())?;
        team.iter().enumerate().try_for_each(|(index, wild)| {
            name(&format!("{at}[{index}].name"), &wild.name)?;
            self.check_dice(&format!("{at}[{index}]"), &wild.dice)
        })
    }

    fn check_ship_card(&self, at: &str, card: &ShipCard) -> Checked {
        let gives = gifts(at, card.draw_minis, card.draw_trainers, card.text.as_deref())?;
        let is_bonus = card.kind == ShipCardKind::Bonus;
        let fault = "a bonus needs `draw_minis`, `draw_trainers` or `text`; other kinds have none";
        ensure(gives == is_bonus, at, fault)?;
        if card.kind == ShipCardKind::Encounter {
            within(&format!("{at}.reward"), "cards", card.reward.into(), 0..=MAX_DRAW.into())?;
            return self.check_team(&format!("{at}.wild"), &card.wild);
        }
        ensure(
            card.wild.is_empty() && card.reward == 0,
            at,
            "only an encounter has `wild` or `reward`",
        )
    }
}

impl MovementDice {
    pub fn check(&self) -> Checked {
        faces("movement_dice.red", &self.red)?;
        faces("movement_dice.white", &self.white)?;
        let moves = self.red.iter().chain(&self.white).any(|&face| face > 0);
        ensure(moves, "movement_dice", "every face is 0, so no pawn could move")
    }
}

fn check_trainer(at: &str, card: &Trainer) -> Checked {
    let gives = gifts(at, card.draw_minis, card.draw_trainers, card.text.as_deref())?;
    ensure(gives || card.revive, at, "needs `revive`, `draw_minis`, `draw_trainers` or `text`")
}

/// Whether the card gives anything.
fn gifts(at: &str, minis: u8, trainers: u8, words: Option<&str>) -> Result<bool, String> {
    within(&format!("{at}.draw_minis"), "cards", minis.into(), 0..=MAX_DRAW.into())?;
    within(&format!("{at}.draw_trainers"), "cards", trainers.into(), 0..=MAX_DRAW.into())?;
    text(&format!("{at}.text"), words)?;
    Ok(minis > 0 || trainers > 0 || words.is_some())
}

fn deck<T: Printed>(
    field: &str,
    cards: &[T],
    fewest: usize,
    check: impl Fn(&str, &T) -> Checked,
) -> Checked {
    within(field, "different cards", cards.len(), fewest..=MAX_DESIGNS)?;
    let mut seen = HashMap::new();
    for (index, card) in cards.iter().enumerate() {
        let at = format!("{field}[{index}]");
        name(&format!("{at}.name"), card.name())?;
        if let Some(first) = seen.insert(name_key(card.name()), index) {
            let name = card.name();
            return Err(format!("{at}.name: `{name}` is also {field}[{first}]; use `copies`"));
        }
        within(&format!("{at}.copies"), "copies", card.copies().into(), 1..=50)?;
        check(&at, card).map_err(|fault| format!("{fault} (in {})", card.name()))?;
    }
    Ok(())
}

fn faces(at: &str, faces: &[u8]) -> Checked {
    within(at, "faces", faces.len(), 2..=20)?;
    let too_high = faces.iter().position(|&face| face > MAX_FACE);
    too_high.map_or(Ok(()), |index| Err(format!("{at}[{index}]: a face shows 0 to {MAX_FACE}")))
}

fn name(at: &str, name: &str) -> Checked {
    ensure(is_name(name), at, &format!("a name is one line of 1 to {MAX_NAME} characters"))
}

fn text(at: &str, text: Option<&str>) -> Checked {
    ensure(!text.is_some_and(|text| text.contains('\0')), at, "holds a NUL character")?;
    text.map_or(Ok(()), |text| within(at, "characters", text.chars().count(), 1..=MAX_TEXT))
}

fn within(at: &str, what: &str, count: usize, range: RangeInclusive<usize>) -> Checked {
    let fault = format!("takes {} to {} {what}, not {count}", range.start(), range.end());
    ensure(range.contains(&count), at, &fault)
}

fn ensure(holds: bool, at: &str, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(format!("{at}: {fault}")) }
}
