//! The keywords that a card plainly has. A sentence counts only if it is nothing but the keyword,
//! so one that grants it or makes it conditional does not.

use std::sync::LazyLock;

use regex::Regex;

use crate::games::star_wars::facts::{Bonus, Facts, Keyword, KeywordName, Kind};

macro_rules! patterns {
    ($($name:ident = $pattern:literal;)*) => {$(
        static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));
    )*};
}

// They are matched against lower-case text.
patterns! {
    REMINDER = r"\([^()]*\)";
    QUOTED = r#""[^"]*"| &[^ &][^&]*&| '[^ '][^|]*'"#;
    STATIC = r"^(?:(accuracy|bombard|critical hit|hidden cost|ion cannon|lucky|shields|stun) ([+-]?[0-9]+)|(armor|overkill))$";
    ACTIVATED = r"^(?:pay ([0-9]+)(?: for?ce)?|([0-9]+) force pay) ?-> ?(?:(evade|deflect|reta?l?iate) ([0-9]+)|(intercept))$";
    LABELLED = r"^(bounty|upkeep|reserves|enhance) ?: ?(.*)";
    COST = r"^(?:pay ([0-9]+) force|([0-9]+) force pay) ?->";
    EQUIP = r"^pay ([^>]*)-> ?equip$";
    PRICE = r"([0-9]+) (force|build)";
    PILOT = r"^\s*(.*?) pilot\b[.:]?(.*)";
    GETS = r"^\s*(?:the|this|equipped) [a-z ]+? gets ?:?(.*)";
    STAT = r"^([+-][0-9]+) (speed|power|health)$";
    NO_CONTROL = r"^[^.|]* does(?:n.t| not) count towards? controlling";
}

pub(super) fn read(facts: &mut Facts) {
    let text = facts.text.to_lowercase().replace(['“', '”'], "\"").replace('→', "->");
    let text = REMINDER.replace_all(&text, "");
    facts.holds_no_arena = NO_CONTROL.is_match(&text);
    if facts.kind == Kind::Battle {
        facts.force = cost(&text)
            .or((!text.split('|').next().unwrap_or_default().contains("->")).then_some(0));
    }
    let has_dividers = text.contains('|');
    for paragraph in text.split('|') {
        let (own, pilot) = paragraph.split_once("[pilot]").unwrap_or((paragraph, ""));
        if let Some(parts) = PILOT.captures(pilot) {
            facts.pilots.extend(items(&parts[1].replace(" or ", ",")).map(str::to_owned));
            give(facts, &parts[2]);
        }
        if facts.kind == Kind::Equipment && own.trim_start().starts_with("equipped") {
            give(facts, own);
        }
        // What follows a bullet or a choice belongs to the sentence that leads up to it.
        let own = QUOTED.replace_all(own, " quoted ");
        let own = own.split('*').next().unwrap_or_default();
        let sentences: Vec<_> = own.split(['.', ';']).map(str::trim).collect();
        for (at, sentence) in sentences.iter().enumerate() {
            let is_limited =
                sentences.get(at + 1).is_some_and(|next| next.starts_with("play only"));
            let is_granted =
                at > 0 && has_dividers && sentences[..at].iter().any(|it| it.contains("gets:"));
            let found = labelled(sentence)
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

fn labelled(sentence: &str) -> Option<Keyword> {
    let parts = LABELLED.captures(sentence)?;
    let name = name(&parts[1])?;
    Some(Keyword {
        name,
        value: 0,
        force: cost(&parts[2]).filter(|_| name == KeywordName::Enhance),
    })
}

fn cost(text: &str) -> Option<u8> {
    let parts = COST.captures(text.trim_start())?;
    parts.get(1).or(parts.get(2))?.as_str().parse().ok()
}

fn name(words: &str) -> Option<KeywordName> {
    serde_json::from_value(words.replace(' ', "_").into()).ok()
}
