//! The keywords that a card plainly has. A sentence counts only if it is nothing but the keyword,
//! so one that grants it or makes it conditional does not.

use std::sync::LazyLock;

use regex::Regex;

use crate::facts::{Bonus, Facts, Keyword, KeywordName, Kind};

macro_rules! patterns {
    ($($name:ident = $pattern:literal;)*) => {$(
        static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));
    )*};
}

// Reminder text may replace a full stop, so a capital letter after it starts a new sentence.
patterns! {
    REMINDER_AS_STOP = r"\([^()]{8,}\) *([A-Z])";
}

// They are matched against lower-case text.
patterns! {
    REMINDER = r"\([^()]*\)";
    QUOTED = r#""[^"]*"| &[^ &][^&]*&| '[^ '][^|]*'"#;
    STATIC = r"^(?:(accuracy|bombard|critical hit|hidden cost|ion cannon|lucky|shields|stun) ([+-]?[0-9]+)|(armor|overkill))$";
    ACTIVATED = r"^(?:pay ([0-9]+)(?: for?ce)?|([0-9]+) force pay) ?-> ?(?:(evade|deflect|reta?l?iate) ([0-9]+)|(intercept))$";
    LABELLED = r"^(bounty|upkeep|reserves|enhance) ?: ?(.*)";
    FORCE = r"\bpay ([0-9]+) (more )?force\b|\b([0-9]+) force pay\b";
    EQUIP = r"^pay ([^>]*)-> ?equip$";
    PRICE = r"([0-9]+) (force|build)";
    PILOT = r"^\s*(.*?) pilot\b[.:]?(.*)";
    GETS = r"^\s*(?:the|this|equipped) [a-z ]+? gets ?:?(.*)";
    EQUIPPED = r"^\s*equipped (.*?)(?: unit)? gets";
    QUALIFIED = r"\b(?:unique|neutral|side|with|without|non|sensitive)\b";
    TREATED = r"^treat (?:[a-z0-9 -]+ )?as (?:an? )?([a-z]+(?: [a-z]+)?)$";
    STAT = r"^([+-][0-9]+) (speed|power|health)$";
    NO_CONTROL = r"^[^.|]* does(?:n.t| not) count towards? controlling";
}

pub(super) fn read(facts: &mut Facts) {
    let text = REMINDER_AS_STOP.replace_all(&facts.text, ". $1");
    let text = text.to_lowercase().replace(['“', '”'], "\"").replace('→', "->");
    let text = REMINDER.replace_all(&text, "");
    facts.holds_no_arena = NO_CONTROL.is_match(&text);
    if facts.kind == Kind::Battle {
        facts.force = battle_cost(&text);
    }
    if facts.kind == Kind::Equipment {
        equip(facts, &text);
    }
    let has_dividers = text.contains('|');
    for paragraph in text.split('|') {
        let (own, pilot) = paragraph.split_once("[pilot]").unwrap_or((paragraph, ""));
        if let Some(parts) = PILOT.captures(pilot) {
            facts.pilots.extend(items(&parts[1].replace(" or ", ",")).map(str::to_owned));
            give(facts, &parts[2]);
        }
        // What follows a bullet or a choice belongs to the sentence that leads up to it.
        let own = QUOTED.replace_all(own, " quoted ");
        let own = own.split('*').next().unwrap_or_default();
        let sentences: Vec<_> =
            own.split(['.', ';']).map(str::trim).filter(|it| !it.is_empty()).collect();
        for (at, sentence) in sentences.iter().enumerate() {
            let is_limited =
                sentences.get(at + 1).is_some_and(|next| next.starts_with("play only"));
            let is_granted =
                at > 0 && has_dividers && sentences[..at].iter().any(|it| it.contains("gets:"));
            if let Some(parts) = TREATED.captures(sentence).filter(|_| facts.kind == Kind::Unit) {
                facts.treated_as = parts[1].to_owned();
            }
            let found = labelled(sentence, facts)
                .or_else(|| plain(sentence).filter(|_| !is_limited && !is_granted));
            let fits = |it: &Keyword| {
                facts.kind == Kind::Unit
                    || matches!(
                        it.name,
                        KeywordName::Enhance | KeywordName::Equip | KeywordName::Upkeep
                    )
            };
            facts.keywords.extend(found.filter(fits));
        }
    }
}

/// Reads "Equipped Jedi or Sith gets +2 power." Where the bonus differs between units, or depends
/// on more than their subtype, it is left to be declared.
fn equip(facts: &mut Facts, text: &str) {
    let lines: Vec<_> =
        text.split('|').filter_map(|it| Some((EQUIPPED.captures(it)?, it))).collect();
    let Some(whom) = lines.first().map(|(parts, _)| &parts[1]) else { return };
    if QUALIFIED.is_match(whom) || lines.iter().any(|(parts, _)| &parts[1] != whom) {
        return;
    }
    let subtypes: Vec<_> = items(&whom.replace(" or ", ",")).map(str::to_owned).collect();
    if subtypes.iter().any(|it| !["space", "ground", "character", "unit"].contains(&it.as_str())) {
        facts.equips = subtypes;
    }
    lines.iter().for_each(|(_, line)| give(facts, line));
}

/// Reads "The Starfighter gets: * +20 speed. * Critical Hit 2." A part with any other words in it
/// is left out whole, since they may be its condition.
fn give(facts: &mut Facts, text: &str) {
    let Some(parts) = GETS.captures(text) else { return };
    for part in parts[1].split('*') {
        let mut sentences = part.split('.').map(|it| it.trim_matches([' ', '"', '\'']));
        let first = sentences.next().unwrap_or_default();
        let is_plain = |item| STAT.is_match(item) || plain(item).is_some();
        if !items(first).all(is_plain) || sentences.any(|it| it.starts_with("play only")) {
            continue;
        }
        for item in items(first) {
            let bonus = facts.gives.get_or_insert_with(Bonus::default);
            bonus.keywords.extend(plain(item));
            let Some(stat) = STAT.captures(item) else { continue };
            *match &stat[2] {
                "speed" => &mut bonus.speed,
                "power" => &mut bonus.power,
                _ => &mut bonus.health,
            } = stat[1].parse().unwrap_or(0);
        }
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    let items = list.split(',').flat_map(|part| part.split(" and "));
    items.map(|item| item.trim_matches([' ', '"', '\''])).filter(|item| !item.is_empty())
}

fn plain(sentence: &str) -> Option<Keyword> {
    if let Some(parts) = STATIC.captures(sentence) {
        let value = parts.get(2).map_or(Some(0), |value| value.as_str().parse().ok())?;
        return Some(Keyword {
            name: name(parts.get(1).or(parts.get(3))?.as_str())?,
            value,
            force: None,
        });
    }
    if let Some(parts) = EQUIP.captures(sentence) {
        let price = |unit| {
            PRICE.captures_iter(&parts[1]).find(|it| &it[2] == unit).map(|it| it[1].to_owned())
        };
        let value = price("build").map_or(Some(0), |points| points.parse().ok())?;
        return Some(Keyword {
            name: KeywordName::Equip,
            value,
            force: price("force").and_then(|it| it.parse().ok()),
        });
    }
    let parts = ACTIVATED.captures(sentence)?;
    Some(Keyword {
        name: name(parts.get(3).or(parts.get(5))?.as_str()).unwrap_or(KeywordName::Retaliate),
        value: parts.get(4).map_or(Some(0), |value| value.as_str().parse().ok())?,
        force: Some(parts.get(1).or(parts.get(2))?.as_str().parse().ok()?),
    })
}

fn labelled(sentence: &str, card: &Facts) -> Option<Keyword> {
    let parts = LABELLED.captures(sentence)?;
    let name = name(&parts[1])?;
    let plain = if card.kind == Kind::Battle { card.force } else { Some(0) };
    let price = parts[2].split_once("->").filter(|_| name == KeywordName::Enhance);
    Some(Keyword { name, value: 0, force: price.and_then(|(price, _)| force(price, plain)) })
}

/// The Force that a Battle card costs, unless it has several prices.
fn battle_cost(text: &str) -> Option<u8> {
    let text = QUOTED.replace_all(text, " quoted ");
    let abilities = text.split('|').filter(|it| !it.trim_start().starts_with("enhance"));
    let mut prices = abilities.filter_map(|it| Some(force(it.split_once("->")?.0, Some(0))));
    let first = prices.next().unwrap_or(Some(0));
    first.filter(|_| prices.all(|price| price == first))
}

/// The Force in what stands before an arrow. "2 more Force", or none at all, is on top of `plain`.
fn force(price: &str, plain: Option<u8>) -> Option<u8> {
    let Some(parts) = FORCE.captures(price) else {
        return plain.filter(|_| !price.contains("pay"));
    };
    let force: u8 = parts.get(1).or(parts.get(3))?.as_str().parse().ok()?;
    if parts.get(2).is_some() { force.checked_add(plain?) } else { Some(force) }
}

fn name(words: &str) -> Option<KeywordName> {
    serde_json::from_value(words.replace(' ', "_").into()).ok()
}
