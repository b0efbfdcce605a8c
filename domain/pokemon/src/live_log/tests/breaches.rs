//! Plants one breach of card text in a real log, and looks for it at that line.
//!
//! The places are found by patterns over the printed words and the log's lines. Neither the grammar
//! nor the basis that the import gave an event has a say in them.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock, Mutex};

use regex::{Captures, Regex};

use super::figures::RealLog;
use super::planting::{Plant, measure};
use super::*;
use crate::live_log::glossary::Glossary;
use crate::live_log::statement::{LogLine, Statement as S, blocks};
use crate::{InPlay, Side, Step};

fn pattern(source: &'static str) -> Arc<Regex> {
    static MADE: LazyLock<Mutex<HashMap<&str, Arc<Regex>>>> = LazyLock::new(Mutex::default);
    MADE.lock().unwrap().entry(source).or_insert_with(|| Regex::new(source).unwrap().into()).clone()
}

/// One main line of a log with the lines beneath it.
struct Site<'a> {
    real: &'a RealLog,
    lines: &'a [&'a str],
    block: &'a [LogLine],
    /// The first line of the next block.
    end: usize,
    next: &'a S,
    /// The table before the play.
    table: &'a Table,
    /// The words of each text that the play may have.
    wordings: Vec<&'a str>,
    plants: Vec<Plant>,
}

impl<'a> Site<'a> {
    /// What the pattern finds, if it finds something in every wording.
    fn says(&self, source: &'static str) -> Option<Captures<'a>> {
        let pattern = pattern(source);
        let found = pattern.captures(self.wordings.first()?);
        found.filter(|_| self.wordings.iter().all(|it| pattern.is_match(it)))
    }

    fn never_says(&self, source: &'static str) -> bool {
        self.wordings.iter().all(|it| !pattern(source).is_match(it))
    }

    /// The first of the block's lines that matches, with its number.
    fn line(&self, source: &'static str) -> Option<(usize, Captures<'a>)> {
        let mut numbers = self.head()..self.end;
        numbers
            .find_map(|line| Some((line, pattern(source).captures(self.lines[line - 1].trim())?)))
    }

    fn head(&self) -> usize {
        self.block[0].line as usize
    }

    fn who(&self) -> &'a str {
        &self.real.log.handles[self.table.current.index()]
    }

    fn own(&self) -> &'a Side {
        &self.table.sides[self.table.current]
    }

    fn name(&self, pokemon: &'a InPlay) -> &'a str {
        self.real.imports[0].outcome.after.cards::<Pokemon>().unwrap().name(&pokemon.card)
    }

    /// Replaces a line, and the list of cards beneath it.
    fn replace(&mut self, fault: &'static str, code: &'static str, line: usize, text: String) {
        let has_list = self.lines.get(line).is_some_and(|it| it.trim_start().starts_with('•'));
        let replaces = 1 + usize::from(has_list);
        self.plants.push(Plant { fault, code, line, text, replaces, flagged_at: line });
    }

    /// Takes a line out, for which the play itself is at fault.
    fn remove(&mut self, fault: &'static str, code: &'static str, line: usize) {
        self.replace(fault, code, line, String::new());
        self.plants.last_mut().unwrap().flagged_at = self.block[0].line as usize;
    }

    fn insert(&mut self, fault: &'static str, code: &'static str, line: usize, text: String) {
        self.plants.push(Plant { fault, code, line, text, replaces: 0, flagged_at: line });
    }

    fn append(&mut self, fault: &'static str, code: &'static str, text: String) {
        let last = (self.head()..self.end).rfind(|&it| !self.lines[it - 1].trim().is_empty());
        self.insert(fault, code, last.unwrap() + 1, text);
    }
}

const TEXT: &str = "pokemon.text.";

fn number(word: &str) -> u32 {
    word.parse().unwrap_or(1)
}

fn draws(site: &mut Site) {
    let drawn = site.line(r"^- (\S+) drew (\d+) cards\.$");
    let is_fixed = site.says(r"[Dd]raws? (\d+ cards|cards until|a card for each)").is_some();
    let Some((line, drawn)) = drawn.filter(|_| is_fixed) else { return };
    let (who, count) = (&drawn[1], number(&drawn[2]));
    if site.table.sides.iter().all(|side| u32::from(side.deck.count()) > count) {
        // A list is kept, because it shows whose cards they are.
        let list = site.lines[line].trim().strip_prefix("• ").unwrap_or_default();
        let text = |count: u32| match list {
            "" => format!("- {who} drew {count} cards."),
            _ => {
                let names = list.split(", ").chain(["Basic Fire Energy"]).take(count as usize);
                format!("- {who} drew {count} cards.\n• {}", names.collect::<Vec<_>>().join(", "))
            }
        };
        site.replace("a card too many drawn", TEXT, line, text(count + 1));
        if count > 2 {
            site.replace("a card too few drawn", TEXT, line, text(count - 1));
        }
    }
}

fn searches(site: &mut Site) {
    let wanted =
        site.says(r"[Ss]earch your deck for (?:up to )?(an?|\d) ([^,.]*?)(?:, reveal| and put)");
    let Some(wanted) = wanted.filter(|it| !it[2].contains(" and ")) else { return };
    let (most, who) = (number(&wanted[1]), site.who());
    let is_for_pokemon =
        pattern(r"Pokémon($| [^T])").is_match(&wanted[2]) && !wanted[2].contains("Energy");
    let other_kind = if is_for_pokemon { "Basic Fire Energy" } else { "Kirlia" };
    if let Some((line, _)) = site.line(r"^- \S+ drew .* and played (it|them) to the Bench\.$") {
        let text = format!("- {who} drew Kirlia and played it to the Bench.");
        site.replace("the wrong kind of card benched", TEXT, line, text);
        if site.own().bench.len() + (most as usize) < 5 {
            let list = vec!["Ralts"; most as usize + 1].join(", ");
            let text =
                format!("- {who} drew {} cards and played them to the Bench.\n• {list}", most + 1);
            site.replace("a Pokémon too many benched", TEXT, line, text);
        }
    } else if let Some((line, _)) = site.line(r"^- \S+ drew ") {
        let text = format!("- {who} drew {} cards.", most + 1);
        site.replace("a card too many searched for", TEXT, line, text);
        if !pattern("^cards?$").is_match(&wanted[2]) {
            let text = format!("- {who} drew {other_kind}.");
            site.replace("the wrong kind of card searched for", TEXT, line, text);
        }
    }
}

fn discards(site: &mut Site) {
    let cost = site.says(r"(only if you|must) discard (\d|another|an?) [^.]*from your hand");
    let (Some(cost), Some((line, _))) = (cost, site.line(r"^- \S+ discarded ")) else { return };
    site.remove("a cost not paid", TEXT, line);
    let count = number(&cost[2]) + 1;
    if u32::from(site.own().hand.count()) > count {
        site.replace(
            "a card too many discarded",
            TEXT,
            line,
            format!("- {} discarded {count} cards.", site.who()),
        );
    }
}

fn attachments(site: &mut Site) {
    let attached = site.line(r"^- (\S+) attached Basic (\w+) Energy to (.+?)( [io]n the .+)$");
    let Some((line, attached)) = attached else { return };
    let (who, kind, onto, spot) = (&attached[1], &attached[2], &attached[3], &attached[4]);
    if site.says(r"[Bb]asic (Grass|Fire|Water|Lightning|Psychic|Fighting|Darkness) Energy cards?( from your hand| and attach)").is_some() {
        let text = format!("- {who} attached Basic Metal Energy to {onto}{spot}");
        site.replace("the wrong Energy attached", TEXT, line, text);
    }
    let other = site.own().bench.iter().map(|it| site.name(it)).find(|&name| name != onto);
    if let Some(other) = other.filter(|_| site.says(r"[Aa]ttach [^.]* to this Pokémon").is_some())
    {
        let text = format!("- {who} attached Basic {kind} Energy to {other} on the Bench.");
        site.replace("Energy attached to the wrong Pokémon", TEXT, line, text);
    }
}

fn switches(site: &mut Site) {
    let is_gust = site.says(r"Switch in 1 of your opponent's Benched Pokémon").is_some();
    let switched = site
        .line(r"^- .* was switched with ")
        .filter(|_| is_gust && site.never_says("switch your"));
    let (Some((line, _)), Some(active), Some(new)) =
        (switched, &site.own().active, site.own().bench.first())
    else {
        return;
    };
    let (who, new, old) = (site.who(), site.name(new), site.name(active));
    let text =
        format!("- {who}'s {new} was switched with {who}'s {old} to become the Active Pokémon.");
    site.replace("the wrong player's Pokémon switched", TEXT, line, text);
}

fn counters(site: &mut Site) {
    if let Some((line, put)) = site.line(r"^(- \S+ put )(\d+)( damage counters on .*)$")
        && site.says(r"([Pp]ut|Place) \d+ damage counters").is_some()
    {
        let text = format!("{}{}{}", &put[1], number(&put[2]) + 1, &put[3]);
        site.replace("a damage counter too many", TEXT, line, text);
        // Counters that are spread become too many only with the last of them.
        let last = (line..site.end).rfind(|&it| site.lines[it - 1].contains(" damage counter"));
        if site.says("in any way you like").is_some() {
            site.plants.last_mut().unwrap().flagged_at = last.unwrap();
        }
    }
    if let Some((line, moved)) = site.line(r"^(- \S+ moved )(\d+)( damage counters from .*)$")
        && let Some(most) = site.says(r"[Mm]ove up to (\d) damage counters")
    {
        let text = format!("{}{}{}", &moved[1], number(&most[1]) + 1, &moved[3]);
        site.replace("a damage counter too many moved", TEXT, line, text);
    }
}

fn damage(site: &mut Site) {
    const DAMAGE: &str = "pokemon.attack.damage";
    let Some((line, hit)) =
        site.line(r"^(\S+'s .+ used .+ on (\S+)[’']s (.+) for )(\d+)( damage\..*)$")
    else {
        return;
    };
    let amount = number(&hit[4]);
    let text = |amount| format!("{}{amount}{}", &hit[1], &hit[5]);
    site.replace("10 damage too much", DAMAGE, line, text(amount + 10));
    if amount > 10 {
        site.replace("10 damage too little", DAMAGE, line, text(amount - 10));
    }
    if site.block.len() == 1 && matches!(site.next, S::Turn { .. }) {
        let text = format!("{}'s {} was Knocked Out!", &hit[2], &hit[3]);
        site.append("a Knock Out with HP left", "pokemon.knock_out.damage", text);
    }
}

fn limits(site: &mut Site) {
    let S::Use { pokemon, .. } = &site.block[0].said else { return };
    let copies = site.own().in_play().filter(|it| site.name(it) == pokemon.text).count();
    let is_once = site.says(r"^Once during your turn|VSTAR Power in a game").is_some();
    if is_once && copies == 1 && site.never_says("this Pokémon (is Knocked Out|and all)|turn ends")
    {
        let text = site.lines[site.head() - 1].to_owned();
        site.append("an Ability used twice", "pokemon.text.limit", text);
    }
}

fn locks(site: &mut Site) {
    let is_lock =
        site.says(r"^During your opponent's next turn, they can't play any Item cards").is_some();
    let draw = (site.end..site.lines.len())
        .find(|&it| pattern(r"^\S+ drew ").is_match(site.lines[it - 1]));
    let Some(draw) = draw.filter(|_| is_lock && matches!(site.block[0].said, S::Hit { .. })) else {
        return;
    };
    let other = &site.real.log.handles[site.table.current.opponent().index()];
    site.insert(
        "an Item under a lock",
        "pokemon.text.lock",
        draw + 1,
        format!("{other} played Nest Ball."),
    );
}

fn conditions(site: &mut Site) {
    let (own, other) = (site.own(), &site.table.sides[site.table.current.opponent()]);
    if matches!(site.block[0].said, S::Play { .. }) && own.prizes.count() <= other.prizes.count() {
        let text = format!("{} played Counter Catcher.", site.who());
        site.insert(
            "a card whose condition is not met",
            "pokemon.text.condition",
            site.head(),
            text,
        );
    }
}

fn extras(site: &mut Site) {
    let is_played = matches!(site.block[0].said, S::Play { .. } | S::Use { .. });
    if is_played && site.never_says("[Dd]raw|hand|as this attack") && site.own().deck.count() > 8 {
        site.append(
            "a draw that the text does not give",
            TEXT,
            format!("- {} drew a card.", site.who()),
        );
    }
}

fn retreats(site: &mut Site) {
    if let (S::Retreat { .. }, Some((line, _))) =
        (&site.block[0].said, site.line("^- .* discarded from "))
    {
        site.remove("a retreat not paid for", "pokemon.retreat.cost", line);
    }
}

fn breaches(real: &RealLog) -> Vec<Plant> {
    let mut after_line = BTreeMap::new();
    walk(&real.imports[0], |line, _, table| drop(after_line.insert(line, table.clone())));
    let (lines, entries): (Vec<_>, _) = (real.text.lines().collect(), &real.log.entries);
    let glossary = Glossary::new(real.log.wording, corpus::both_sources(), entries);
    let (all, mut plants): (Vec<_>, _) = (blocks(entries).collect(), Vec::new());
    for (block, next) in all.iter().zip(&all[1..]) {
        let Some((_, table)) = after_line.range(..block[0].line).next_back() else { continue };
        // A play that a concession follows may have been cut short.
        if table.step != Step::Main
            || next[0].line == block[0].line
            || matches!(next[0].said, S::End { .. })
        {
            continue;
        }
        let wordings = glossary.texts(block).into_iter().filter_map(|it| it.1).collect();
        let (end, next) = (next[0].line as usize, &next[0].said);
        let mut site = Site { real, lines: &lines, block, end, next, table, wordings, plants };
        let on_text =
            [draws, searches, discards, attachments, switches, counters, limits, locks, extras];
        for plant in on_text.iter().filter(|_| !site.wordings.is_empty()).collect::<Vec<_>>() {
            plant(&mut site);
        }
        for plant in [damage, conditions, retreats] {
            plant(&mut site);
        }
        plants = site.plants;
    }
    plants
}

#[test]
#[ignore = "needs MATCHBOOK_CORPUS"]
fn figures_of_planted_breaches() {
    let (share, kinds) = measure("Planted breaches of card text", breaches, 3);
    assert!(share >= 95.0 && kinds >= 15);
}
