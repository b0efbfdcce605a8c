//! A template is text with `{slots}` and `<this|that>` choices.

#[derive(Debug)]
pub(super) struct Template {
    pub parts: Vec<Part>,
    /// Text that every matching sentence holds, which rules most templates out at once.
    anchor: String,
}

#[derive(Debug)]
pub(super) enum Part {
    Literal(String),
    Slot(String),
}

impl Template {
    /// One template for each way to make the choices.
    pub fn compile(written: &[String]) -> impl Iterator<Item = Self> {
        written.iter().flat_map(|template| choices(template)).map(|template| Self::new(&template))
    }

    fn new(written: &str) -> Self {
        let pieces = written.split(['{', '}']).enumerate().filter(|(_, piece)| !piece.is_empty());
        let part = |(index, piece): (usize, &str)| match index % 2 {
            0 => Part::Literal(piece.to_owned()),
            _ => Part::Slot(piece.to_owned()),
        };
        let literals = written.split(['{', '}']).step_by(2);
        let plain = literals.flat_map(|it| it.split(|c: char| !c.is_ascii()));
        let anchor = plain.max_by_key(|run| run.len()).unwrap_or_default().to_owned();
        Self { parts: pieces.map(part).collect(), anchor }
    }

    pub fn may_match(&self, sentence: &str) -> bool {
        sentence.contains(&self.anchor)
    }

    /// How specific the template is. More specific templates are tried first.
    pub fn weight(&self) -> usize {
        let weight = |part: &Part| match part {
            Part::Literal(text) => text.len(),
            Part::Slot(slot) => match slot.as_str() {
                "text" | "aside" | "ending" => 0,
                // A handle, or the words for an unnamed card, could pass for a card's name.
                "who" | "unnamed" => 9,
                _ => 8,
            },
        };
        self.parts.iter().map(weight).sum()
    }
}

/// The text after `literal`. Pasting loses accents, so any character stands for an accented one.
pub(super) fn after<'a>(text: &'a str, literal: &str) -> Option<&'a str> {
    let mut rest = text.chars();
    let same =
        |wanted: char| rest.next().is_some_and(|found| found == wanted || !wanted.is_ascii());
    literal.chars().all(same).then_some(rest.as_str())
}

fn choices(template: &str) -> Vec<String> {
    let Some((before, (options, after))) =
        template.split_once('<').and_then(|(before, rest)| Some((before, rest.split_once('>')?)))
    else {
        return vec![template.to_owned()];
    };
    options.split('|').flat_map(|option| choices(&format!("{before}{option}{after}"))).collect()
}
