//! Effects that move cards. The log says where they go, but seldom where they were.

use matchbook_core::{Card, CardRef, Seat};

use matchbook_pokemon_text::program::Owner;

use super::Importer;
use crate::live_log::lookahead::{DEPTH, take};
use crate::live_log::routes::Origin;
use crate::live_log::statement::{LogLine, Lot, Name, Spot, Statement as S};
use crate::{Attachment, Effect, InPlay, PokemonResync, SideResync, Target, Zone};

/// Where some cards are going.
struct Destination {
    zone: Zone,
    pokemon: Option<Target>,
}

impl Importer<'_, '_> {
    /// Moves cards from the first of the `origins` that can hold them.
    pub(super) fn shift(
        &mut self,
        seat: Seat,
        lot: &Lot,
        origins: &[Origin],
        zone: Zone,
        pokemon: Option<Target>,
    ) {
        if self.have_left(lot) {
            return;
        }
        let to = Destination { zone, pokemon };
        let origins = &self.by_promotion(seat, lot, origins);
        // A wrong guess may have left the attached cards on another Pokémon of that name.
        let is_sure = self.block.routes.is_read
            && lot.names.iter().any(|name| !self.named(seat, name, None).is_empty());
        let found = origins.iter().find(|&&origin| self.may_hold(seat, origin, lot));
        let found = found.or(origins.first().filter(|&&it| it == Origin::Pokemon && is_sure));
        let has_guessed = self.side(seat).in_play().any(|it| it.guessed) || self.side(seat).guessed;
        if found.is_none() && origins.contains(&Origin::Attached) && has_guessed {
            // The card left play with a wrong guess, so the text must not be blamed for it.
            self.break_off();
            self.block.routes.is_read = false;
        }
        // A pile may hold cards that the log never named.
        let is_pile = |it: &&Origin| match it {
            Origin::Discard => self.block.routes.is_read,
            _ => !it.is_in_play(),
        };
        let from = match found.or(origins.iter().find(is_pile)) {
            Some(Origin::Pokemon) if found.is_some() => return self.take_out(seat, lot, zone),
            Some(Origin::Attached) if found.is_some() => {
                return self.detach(seat, &lot.names, None, &to);
            }
            Some(Origin::Stadium) if found.is_some() => Zone::Stadium,
            Some(Origin::Hand) => Zone::Hand,
            Some(Origin::Discard) => Zone::Discard,
            Some(Origin::LostZone) => Zone::LostZone,
            Some(Origin::Prizes) => Zone::Prizes,
            _ if matches!(zone, Zone::Deck | Zone::DeckTop | Zone::DeckBottom) => Zone::Hand,
            _ => Zone::Deck,
        };
        let owner = self.table().stadium().filter(|_| from == Zone::Stadium);
        let seat = owner.map_or(seat, |(owner, _)| owner);
        self.stock(seat, from, lot.count);
        let effect = self.movement(seat, lot, from, None, &to);
        // Only a search puts Pokémon from the deck on the Bench, and the log calls that drawing.
        self.declare(effect, !(from == Zone::Deck && zone == Zone::Bench));
        if self.may_be_either_players(zone) {
            self.or_effect(self.movement(seat.opponent(), lot, from, None, &to));
        }
    }

    /// Later clients name the player who acts, even for cards that the text takes from the opponent.
    pub(super) fn may_be_either_players(&self, to: Zone) -> bool {
        self.block.routes.is_read && self.block.routes.owner(to).is_some_and(|it| it != Owner::You)
    }

    /// Where no text says, the Active Pokémon has left play only if another one is promoted.
    fn by_promotion(&self, seat: Seat, lot: &Lot, origins: &[Origin]) -> Vec<Origin> {
        let named = |spot| lot.names.iter().any(|it| !self.named(seat, it, Some(spot)).is_empty());
        let others = origins.iter().copied().filter(|&it| it != Origin::Pokemon);
        match (named(Spot::Active), self.promotes_next(seat)) {
            _ if self.block.routes.is_read || !origins.contains(&Origin::Pokemon) => {
                origins.to_vec()
            }
            (true, true) => [Origin::Pokemon].into_iter().chain(others).collect(),
            (true, false) if !named(Spot::Bench) => others.collect(),
            _ => origins.to_vec(),
        }
    }

    /// Whether the player's Active Spot is filled as soon as this play is over, or the game ends.
    fn promotes_next(&self, seat: Seat) -> bool {
        // The opponent's Knock Out is dealt with first.
        let comes_between = |said: &S| match *said {
            S::KnockOut { owner, .. } | S::NowActive { owner, .. } => owner != seat,
            S::Prizes { who, .. } => who == seat,
            _ => *said == S::Detail,
        };
        let later = || self.rest.iter().skip(1).filter(|it| !comes_between(&it.said));
        let next = later().find(|it| !it.sub);
        later().take_while(|it| it.sub).chain(next).any(|it| match it.said {
            S::NowActive { owner, .. } | S::Place { who: owner, spot: Spot::Active, .. } => {
                owner == seat
            }
            _ => matches!(it.said, S::End { .. }),
        })
    }

    /// A card that is moved into play takes the place of the Pokémon that the next line moves out.
    pub(super) fn move_into_play(&mut self, seat: Seat, lot: &Lot, spot: Spot) {
        let mut origins = self.block.routes.origins(Zone::Bench);
        origins.extend([Origin::Discard, Origin::Hand, Origin::Deck]);
        let replaced = self.rest.get(1).filter(|it| it.sub).and_then(|it| match &it.said {
            S::Move { cards, to, .. } => Some((cards.names.first()?, *to)),
            _ => None,
        });
        let replaced = replaced.filter(|(old, _)| !self.named(seat, old, Some(spot)).is_empty());
        let (Some((old, to)), [new]) = (replaced, &lot.names[..]) else {
            return self.shift(seat, lot, &origins, Zone::Bench, None);
        };
        let from = match origins.iter().find(|&&it| self.may_hold(seat, it, lot)) {
            Some(Origin::Discard) => Zone::Discard,
            Some(Origin::Hand) => Zone::Hand,
            _ => Zone::Deck,
        };
        let (pokemon, card) = (self.target(seat, old, Some(spot)), self.card(new));
        self.block.departed.push(old.key.clone());
        self.declare(Effect::Exchange { seat, pokemon, card, from, to }, true);
    }

    pub(super) fn discard_from(&mut self, seat: Seat, name: &Name, lot: &Lot) {
        if self.have_left(lot) {
            return;
        }
        let pokemon = self.target(seat, name, None);
        let Some(holder) = self.in_play(seat, &pokemon) else { return };
        let mut attached = self.keys(holder.attached());
        let missing: Vec<_> = (lot.names.iter())
            .filter(|&card| take(&mut attached, std::slice::from_ref(card)) > 0)
            .collect();
        // The client lists all that leaves one Bench under the first of its Pokémon.
        if !missing.is_empty() && lot.names.len() > 1 && self.may_hold(seat, Origin::Attached, lot)
        {
            return self.discard_from_any(seat, name, lot);
        }
        if let Some(first) = missing.first() {
            let cause = format!("{} is not attached to {}.", first.text, name.text);
            let refs = |cards: &[_]| cards.iter().map(CardRef::from).collect::<Vec<_>>();
            let (mut energy, mut tools) = (refs(&holder.energy), refs(&holder.tools));
            for card in missing {
                if self.glossary.is_energy(card) { &mut energy } else { &mut tools }
                    .push(self.card(card));
            }
            let (pokemon, energy, tools) = (Some(pokemon.clone()), Some(energy), Some(tools));
            let pokemon = vec![PokemonResync { pokemon, energy, tools, ..Default::default() }];
            self.mend_side(cause, SideResync { pokemon, ..SideResync::unchanged(seat) });
        }
        let to = Destination { zone: Zone::Discard, pokemon: None };
        self.declare(self.movement(seat, lot, Zone::Attached, Some(pokemon), &to), false);
    }

    pub(super) fn discard_from_any(&mut self, seat: Seat, name: &Name, lot: &Lot) {
        if self.may_hold(seat, Origin::Attached, lot) {
            self.detach(
                seat,
                &lot.names,
                Some(name),
                &Destination { zone: Zone::Discard, pokemon: None },
            );
        } else {
            self.discard_from(seat, name, lot);
        }
    }

    /// Whether the cards went already, with their Pokémon or under a new Stadium.
    fn have_left(&mut self, lot: &Lot) -> bool {
        let mut departed = self.block.departed.clone();
        let all = !lot.names.is_empty() && take(&mut departed, &lot.names) == 0;
        if all {
            self.block.departed = departed;
        }
        all
    }

    pub(super) fn may_hold(&self, seat: Seat, origin: Origin, lot: &Lot) -> bool {
        let side = self.side(seat);
        let among = |mut cards| !lot.names.is_empty() && take(&mut cards, &lot.names) == 0;
        match origin {
            Origin::Deck => side.deck.count() >= lot.count,
            Origin::Prizes => side.prizes.count() >= lot.count,
            Origin::Hand => {
                let cards: Vec<Card<()>> =
                    lot.names.iter().map(|it| Card::named(&it.text)).collect();
                side.hand.count() >= lot.count && side.hand.may_hold(&cards)
            }
            Origin::Discard => among(self.keys(side.discard.known())),
            Origin::LostZone => among(self.keys(side.lost_zone.known())),
            Origin::Attached => among(self.keys(side.in_play().flat_map(InPlay::attached))),
            Origin::Pokemon => {
                lot.names.iter().any(|name| !self.named(seat, name, None).is_empty())
                    && among(self.keys(side.in_play().flat_map(InPlay::cards)))
            }
            Origin::Stadium => among(self.keys(self.table().stadium().map(|it| it.1).into_iter())),
        }
    }

    /// Takes Pokémon out of play. The lot may list the cards that go with them.
    fn take_out(&mut self, seat: Seat, lot: &Lot, to: Zone) {
        let shed = match self.rest.first().map(|entry| &entry.said) {
            Some(S::Move { shed, .. }) => shed.as_slice(),
            _ => &[],
        };
        let mut names: Vec<_> = lot.names.iter().collect();
        // Evolved Pokémon first, so that the stages beneath them are not taken for Pokémon in play.
        names.sort_by_key(|name| {
            let stages = self.named(seat, name, None).iter().map(|it| it.beneath.len()).max();
            std::cmp::Reverse(stages)
        });
        for name in names {
            if self.have_left(&Lot::of(name)) {
                continue;
            }
            let is_only_active = self.named(seat, name, Some(Spot::Bench)).is_empty();
            let may_be_active =
                self.block.routes.is_read && is_only_active || self.promotes_next(seat);
            let spot = (!may_be_active).then_some(Spot::Bench);
            if self.named(seat, name, spot).is_empty() {
                continue;
            }
            let pokemon = self.leaving(seat, name, spot);
            let leaving = self.in_play(seat, &pokemon);
            let with_it = leaving.into_iter().flat_map(|it| it.beneath.iter().chain(it.attached()));
            let mut with_it = self.keys(with_it);
            take(&mut with_it, shed);
            self.block.departed.append(&mut with_it);
            let attached_to = (!shed.is_empty()).then_some(Zone::Discard);
            self.declare(Effect::Return { seat, pokemon, to, attached_to }, true);
        }
    }

    /// Takes cards off whichever Pokémon had them. `named` wins a tie.
    fn detach(&mut self, seat: Seat, cards: &[Name], named: Option<&Name>, to: &Destination) {
        for (at, card) in cards.iter().enumerate() {
            let receiver = to.pokemon.as_ref().and_then(|target| self.in_play(seat, target));
            let mut holders: Vec<_> = self
                .side(seat)
                .in_play()
                .filter(|it| self.keys(it.attached()).contains(&card.key))
                .collect();
            if holders.len() > 1 {
                holders.retain(|it| receiver.is_none_or(|receiver| receiver.id != it.id));
            }
            let is_user = |it: &&InPlay| self.block.own_pokemon() == Some(&self.key(&it.card));
            if holders.iter().any(is_user) {
                holders.retain(is_user);
            }
            holders.sort_by_key(|it| named.is_none_or(|name| name.key != self.key(&it.card)));
            let holder = self.choose(seat, &holders, &self.as_taking(seat, &cards[at..], to.zone));
            self.declare(
                self.movement(seat, &Lot::of(card), Zone::Attached, Some(holder), to),
                true,
            );
        }
    }

    /// The remaining entries, with the current one rewritten as a move of these attached cards.
    fn as_taking(&self, seat: Seat, names: &[Name], to: Zone) -> Vec<LogLine> {
        let cards = Lot { count: 1, names: names.to_vec() };
        let (from, shed) = (vec![Origin::Attached], Vec::new());
        let said = S::Move { who: seat, owner: seat, cards, to, from, shed };
        let mut entries = vec![LogLine { line: self.line, sub: true, said }];
        entries.extend(self.rest.iter().take(DEPTH).cloned());
        match entries.get_mut(1).map(|entry| &mut entry.said) {
            Some(S::Attach { from, .. }) => from.clear(),
            Some(said) => *said = S::Detail,
            None => {}
        }
        entries
    }

    fn movement(
        &self,
        seat: Seat,
        lot: &Lot,
        from: Zone,
        from_pokemon: Option<Target>,
        to: &Destination,
    ) -> Effect {
        let attached = lot.names.first().filter(|_| to.zone == Zone::Attached);
        let kind = |card| {
            if self.glossary.is_energy(card) { Attachment::Energy } else { Attachment::Tool }
        };
        Effect::Move {
            seat,
            from,
            to: to.zone,
            count: Some(lot.count),
            all: false,
            cards: self.cards(&lot.names),
            shown: false,
            from_pokemon,
            to_pokemon: to.pokemon.clone(),
            attach_as: attached.map(kind),
        }
    }
}
