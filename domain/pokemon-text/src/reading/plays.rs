//! Says plays: what sets them off, their gates, and the effects that they leave behind.

use super::english::{Clause, aside, list};
use super::filters::Noun;
use super::voice::Voice;
use crate::program::{
    Attacker, Cause, Destination, Duration, Filter, Gate, Lasting, Moment, Owner, Place, Play,
    Pokemon, Rule, Step,
};

impl Voice {
    /// The play's sentences, with no capitals and no full stops.
    pub fn play(mut self, play: &Play) -> Vec<String> {
        let Play { cause, gates, steps } = play;
        let steps: Vec<_> = steps.iter().map(|step| &step.says).collect();
        let mut gates: Vec<_> = gates.iter().map(|gate| &gate.says).collect();
        let mut sentences = Vec::new();
        match cause {
            Cause::Played => {}
            Cause::Used => {
                let limited = gates.iter().any(|gate| {
                    matches!(gate, Gate::OnceATurnByName | Gate::OnceAGameByName | Gate::VstarPower)
                });
                let once = gates.contains(&&Gate::OnceATurn);
                gates.retain(|gate| **gate != Gate::OnceATurn);
                let often = match (once, limited) {
                    (true, _) => "once ",
                    (false, true) => "",
                    (false, false) => "as often as you like ",
                };
                sentences.push(format!("{often}during your turn, you may use this"));
            }
            // One sentence holds it all, so that the trigger plainly covers every step.
            Cause::Triggered(moment) => {
                let mut words = self.moment(moment);
                self.those = false;
                for gate in gates {
                    words += &match gate {
                        Gate::Only(test) => format!(", if {}", self.test(test, true)),
                        Gate::OnceATurn => " (once a turn)".to_owned(),
                        Gate::OnceATurnByName => {
                            " (only 1 of this name works each turn)".to_owned()
                        }
                        _ => format!(" ({})", self.gate(gate)),
                    };
                }
                return vec![format!("{words}, {}", Clause::join(&self.clauses(steps)))];
            }
        }
        sentences.extend(gates.into_iter().map(|gate| self.gate(gate)));
        for steps in steps.chunk_by(|last, next| goes_on(last, next)) {
            let clauses = self.clauses(steps.iter().copied());
            sentences.push(Clause::join(&clauses));
        }
        sentences
    }

    fn gate(self, gate: &Gate) -> String {
        let words = match gate {
            Gate::Only(test) => return format!("it can be used only if {}", self.test(test, true)),
            Gate::FromPile(pile) => {
                return format!("it works only from {}", self.pile(Owner::You, *pile));
            }
            Gate::OnceATurn => "it works once a turn",
            Gate::OnceATurnByName => "you can't use more than 1 of this name each turn",
            Gate::Unstacked => "it doesn't stack",
            Gate::OnceAGameByName => "you can't use more than 1 of this name in a game",
            Gate::VstarPower => "you can't use more than 1 VSTAR Power in a game",
            Gate::EvenOnFirstTurn => "if you go first, you may use it even during your first turn",
            Gate::EvenFromBench => "it can be used even if this Pokémon is on the Bench",
        };
        words.to_owned()
    }

    fn moment(self, moment: &Moment) -> String {
        let when = |pokemon, what: &str| format!("when {} {what}", self.any(pokemon));
        let attached =
            |card: &str, to| format!("when {card} is attached from the hand to {}", self.any(to));
        match moment {
            Moment::Benched { who, from_hand } => {
                when(who, &format!("is put onto the Bench{}", aside(*from_hand, "from the hand")))
            }
            Moment::Evolved(who) => when(who, "evolves or levels up by a card from the hand"),
            Moment::Attached { card, to } => attached(&self.a_card(card), to),
            Moment::ThisAttached(to) => attached("this card", to),
            Moment::MovedToActive(who) => when(who, "moves from the Bench to the Active Spot"),
            Moment::MovedToBench(who) => when(who, "moves from the Active Spot to the Bench"),
            Moment::TrainerPlayed(owner, card) => {
                let play = format!("play {} from {} hand", self.a_card(card), self.own(*owner));
                format!("when {}", self.player_does(*owner, &play, true))
            }
            Moment::WouldAttack(who) => when(who, "tries to attack"),
            Moment::WouldBeDamaged(who, by) => {
                when(who, &format!("would be damaged by {}", self.attack_from(by, false)))
            }
            Moment::Damaged(who, by) => {
                let by = self.attack_from(by, false);
                when(who, &format!("is damaged by {by} (even if it is Knocked Out)"))
            }
            Moment::KnockedOut(who, by) => when(who, &self.knocked_out(by.as_ref())),
            Moment::Checkup => "during Pokémon Checkup".to_owned(),
            Moment::TurnEnds(owner) => format!("at the end of {} turn", self.whose(*owner)),
        }
    }

    pub fn knocked_out(self, by: Option<&Attacker>) -> String {
        let by = by.map(|by| format!(" by damage from {}", self.attack_from(by, false)));
        format!("is Knocked Out{}", by.unwrap_or_default())
    }

    /// "An attack from an opponent's Pokémon ex", or "attacks from the opponent's Pokémon ex".
    pub fn attack_from(self, attacker: &Attacker, plural: bool) -> String {
        let Attacker { opposing, filter } = attacker;
        let attack = if plural { "attacks" } else { "an attack" };
        let pokemon = self.noun(filter, Noun::Pokemon, true);
        match (opposing, filter) {
            (false, Filter::Any) => attack.to_owned(),
            (false, _) => format!("{attack} from either player's {pokemon}"),
            (true, _) => format!("{attack} from its opponent's {pokemon}"),
        }
    }

    pub fn lasting(self, lasting: &Lasting) -> String {
        let Lasting { during, on, rules, triggers, names_an_attack } = lasting;
        let (this, lead) = match on {
            None | Some(Pokemon::This) => (self.this, String::new()),
            Some(on) if self.you == Owner::You && *on == Pokemon::active(Owner::Opponent) => {
                ("the Defending Pokémon", String::new())
            }
            Some(on) => ("the affected Pokémon", format!("as an effect on {}, ", self.each(on))),
        };
        let is_borne = |it: &Rule| it.on == Pokemon::This;
        let is_hidden = *on == Some(Pokemon::This) && triggers.is_empty();
        let lead = match is_hidden && !rules.iter().any(is_borne) {
            true => format!("for as long as {this} stays Active, "),
            false => lead,
        };
        let naming = if *names_an_attack {
            format!("choose 1 of {this}'s attacks, and ")
        } else {
            String::new()
        };
        let next = |owner| format!("{} next turn", self.whose(owner));
        let during = match during {
            Duration::ThisTurn => "during this turn".to_owned(),
            Duration::OpponentsNextTurn => format!("during {}", next(Owner::Opponent)),
            Duration::YourNextTurn => format!("during {}", next(Owner::You)),
            Duration::UntilEndOfOpponentsNextTurn => {
                format!("until the end of {}", next(Owner::Opponent))
            }
            Duration::UntilEndOfYourNextTurn => format!("until the end of {}", next(Owner::You)),
            Duration::Indefinitely if on.is_none() => "for the rest of the game".to_owned(),
            Duration::Indefinitely => format!("until {this} leaves the Active Spot"),
        };
        let voice = Self { this, ..self };
        let several = rules.len() + triggers.len() > 1;
        let rules = rules.iter().map(|rule| (voice.rule(rule), rule.when.is_some()));
        let triggers = triggers.iter().map(|play| (voice.play(play).join(", "), true));
        let effects = rules
            .chain(triggers)
            .map(|(words, open)| if open && several { format!("[{words}]") } else { words });
        format!("{lead}{naming}{during}, {}", list(effects, "and"))
    }
}

/// The step finishes what the last one began, and so belongs in its sentence.
fn goes_on(last: &Step, step: &Step) -> bool {
    match step {
        Step::Show => true,
        Step::Shuffle(_, pile) => {
            matches!(last, Step::Move { cards: _, to } if *to == Destination::Pile(*pile))
        }
        Step::Move { cards, to: _ } => cards.from == Place::Found,
        _ => false,
    }
}
