//! What an unread text might alter, judged by its words. It errs toward too much.

/// Something that the rules compute or check, and that card text can change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    Speed,
    /// The number of attack dice.
    Power,
    Health,
    /// What dice come to.
    Hits,
    /// How much damage is placed, prevented or removed.
    Damage,
    /// Which abilities a unit has.
    Abilities,
    Costs,
    /// The Force and build points that a player has.
    Means,
    /// What a unit may attack.
    Targets,
    Pilots,
    Subtypes,
    /// The turn's draw.
    Draw,
    /// Which units untap.
    Untapping,
    /// What any other text does.
    Effects,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    aspects: u16,
    /// Those that it goes on altering for the turn, once its card has been played.
    lasting: u16,
}

const SIGNS: [(Aspect, &str); 11] = [
    (Aspect::Speed, "speed|first|ties|attack before|attacks before"),
    (Aspect::Power, "power|shields|bombard|ion cannon|stun|attack dice|more dice|fewer dice"),
    (Aspect::Health, "health|isn't discarded|not discarded|can't be discarded"),
    (
        Aspect::Hits,
        "accuracy|armor|critical|overkill|hit|hits|miss|misses|attack dice|attack die|natural",
    ),
    (Aspect::Abilities, "\"|ability|abilities|text|evade|deflect|intercept|retaliate|lucky"),
    (Aspect::Costs, "costs|cost less|cost more|free|paying|less|fewer|reduce|reduced"),
    (Aspect::Targets, "may attack|can attack|can also attack|may also attack|bombard|ion cannon"),
    (Aspect::Subtypes, "treat|treated|subtype|subtypes|becomes|counts as"),
    (Aspect::Means, "gain|gains|you get|extra build"),
    (Aspect::Draw, "draw step|extra card|extra cards"),
    (Aspect::Untapping, "untap|untaps|ready phase"),
];

/// Words of a text that changes what would otherwise happen.
const REPLACING: &str = "instead|would be|would do|would damage|would remove|would gain|\
    would draw|would lose|prevent|prevented|double|twice|can't|cannot|ignore|upkeep costs|\
    more damage|extra damage|less damage";

const KEYWORDS: &str = "accuracy armor bombard critical deflect evade intercept ion lucky overkill \
    retaliate shields stun either";

impl Reach {
    pub const ALL: Self = Self { aspects: u16::MAX, lasting: u16::MAX };

    pub(super) fn of(words: &str) -> Self {
        if has_strange_keyword(words) {
            return Self::ALL;
        }
        let padded = format!(" {words}");
        let has = |signs: &str| signs.split('|').any(|it| padded.contains(&format!(" {it} ")));
        if has("no effect|lose all abilities|loses all abilities|blank") {
            return Self::ALL;
        }
        let others = [
            (Aspect::Abilities, padded.contains(" '") || padded.contains(" &")),
            (Aspect::Pilots, has("pilot|pilots|piloted") && has("can|may|extra|any")),
            (Aspect::Damage, has(REPLACING) && has("damage|damaged")),
            (Aspect::Effects, has(REPLACING) && !has("damage|damaged")),
        ];
        let found = SIGNS.into_iter().map(|(aspect, signs)| (aspect, has(signs))).chain(others);
        let aspects = bits(found.filter(|it| it.1).map(|it| it.0));
        // A lasting change to a number is declared as a modifier, so it leaves no doubt.
        let declared = bits([Aspect::Speed, Aspect::Power, Aspect::Health, Aspect::Hits]);
        Self { aspects, lasting: if has("turn|until") { aspects & !declared } else { 0 } }
    }

    pub fn includes(self, aspect: Aspect) -> bool {
        self.aspects & bits([aspect]) != 0
    }

    pub fn lasts_for(self, aspect: Aspect) -> bool {
        self.lasting & bits([aspect]) != 0
    }
}

fn bits(aspects: impl IntoIterator<Item = Aspect>) -> u16 {
    aspects.into_iter().fold(0, |bits, aspect| bits | (1 << aspect as u16))
}

/// A keyword that no Wizards rulebook has, such as "Focus 2", could mean anything.
fn has_strange_keyword(words: &str) -> bool {
    let is_strange = |word: &&str| {
        word.chars().all(char::is_alphabetic) && !KEYWORDS.split(' ').any(|it| it == *word)
    };
    let is_number = |word: &&str| word.parse::<i16>().is_ok() || *word == "x";
    let all: Vec<_> = words.split_whitespace().collect();
    let is_alone = |phrase: &[&str]| match phrase {
        [word] => is_strange(word) && all.len() <= 2,
        [word, number] => is_strange(word) && is_number(number) && *word != "pay",
        _ => false,
    };
    all.split(|it| [".", ";", "*", "\"", "->", ",", "and"].contains(it)).any(is_alone)
        || all.windows(2).any(|pair| pair[0] == "gets" && is_strange(&pair[1]))
}
