//! Verbs that take cards: draw, search, look, choose, discard, put, shuffle, attach and move.

use super::amounts::{amount, factor};
use super::cards::{Taken, count, destination, taken, wanted};
use super::holdings::holding;
use super::nouns::noun;
use super::prelude::*;
use super::selectors::{pokemon, receiver};

pub fn card_verb(i: &mut Input) -> Parsed<Steps> {
    i.first(&[
        draw,
        search,
        look,
        show,
        choose,
        discard_down,
        discard_down_at_random,
        discard,
        evolve,
        evolve_from_hand,
        put,
        shuffle,
        shuffle_in,
        attach,
        trade,
        swap_with_deck,
        exchange,
    ])
}

/// The size of hand in "until you have ...".
fn hand_size(i: &mut Input) -> Parsed<Amount> {
    ensure(i.read(delimited("until", player, "have"))? == Owner::You)?;
    if i.takes("the same number of cards [in your hand] as your opponent") {
        return Ok(size(Owner::Opponent, Pile::Hand));
    }
    if i.takes("as many cards in (their|your) hand as (they|you) have") {
        return holding(i, Owner::You);
    }
    let number = number(i)?;
    if i.takes("more card [in your hand] than your opponent") {
        return Ok(Amount::Sum(vec![size(Owner::Opponent, Pile::Hand), fixed(number)]));
    }
    i.say("card [left] in")?;
    ensure(pile_of(i, Pile::Hand)? == Owner::You).map(|()| fixed(number))
}

fn draw(i: &mut Input) -> Parsed<Steps> {
    i.say("draw")?;
    let count = if i.takes("cards") {
        Count::Exactly(minus(hand_size(i)?, size(Owner::You, Pile::Hand)))
    } else if i.takes("a number of cards equal to") {
        Count::Exactly(amount(i)?)
    } else {
        match i.read(terminated(count, "[more] card"))? {
            Count::Exactly(number) if i.takes("from the bottom of your deck") => {
                let cards =
                    Cards::new(Place::DeckBottom(Owner::You), Count::Exactly(number), Filter::Any);
                return Ok(vec![Step::Move { cards, to: Destination::Pile(Pile::Hand) }]);
            }
            Count::Exactly(number) => {
                let more = i.maybe(preceded("plus", super::words::number)).map(fixed);
                Count::Exactly(sum([times(number, factor(i))].into_iter().chain(more).collect()))
            }
            count @ Count::UpTo(_) => count,
            _ => return refuse(),
        }
    };
    Ok(vec![Step::Draw(count)])
}

fn search(i: &mut Input) -> Parsed<Steps> {
    let (owner, pile) = i.read(preceded("search", pile))?;
    i.scope.searched = Some(pile);
    let also_discard = pile == Pile::Deck && i.takes("or [your] discard pile");
    let mut cards = Cards { whole_cards: false, ..i.read(preceded("for", wanted))? };
    // The count is worked out when the cards move, and by then the last step is the search.
    if let [(Count::Exactly(count @ Amount::Done) | Count::UpTo(count @ Amount::Done), _)] =
        &mut cards.wanted[..]
    {
        ensure(i.cards_meant()? == Place::Moved)?;
        *count = Amount::Moved(Filter::Any);
    }
    let find = |pile| Step::Find(Cards { from: Place::Pile(owner, pile), ..cards.clone() });
    i.mention_cards(CardsMeant::Found, owner);
    i.scope.searched.take_if(|_| also_discard);
    Ok(vec![if also_discard {
        Step::OneOf(vec![vec![find(pile)], vec![find(Pile::Discard)]])
    } else {
        find(pile)
    }])
}

fn look(i: &mut Input) -> Parsed<Steps> {
    let shown = i.pick(&[("look at", false), ("reveal", true)])?;
    let cards = if let Some((count, owner)) = i.maybe((
        winnow::combinator::opt(terminated(count, "of")),
        terminated(whose, "face-down prize card"),
    )) {
        Cards::new(Place::Pile(owner, Pile::Prizes), count.unwrap_or(Count::All), Filter::Any)
    } else {
        taken(i)?.cards
    };
    looks(i, cards, shown)
}

pub fn looks(i: &mut Input, cards: Cards, shown: bool) -> Parsed<Steps> {
    ensure(cards.wanted.iter().all(|(_, filter)| *filter == Filter::Any))?;
    let (owner, pile) = match cards.from {
        Place::DeckTop(owner) | Place::DeckBottom(owner) => (owner, Pile::Deck),
        Place::Pile(owner, pile @ (Pile::Hand | Pile::Prizes)) => (owner, pile),
        _ => return refuse(),
    };
    i.scope.seen = Some((i.turned(owner), pile));
    i.scope.links.seen.introduces = true;
    i.mention_cards(CardsMeant::Seen, owner);
    Ok(vec![Step::Look { cards, shown }])
}

fn show(i: &mut Input) -> Parsed<Steps> {
    // The player who takes a card at random may see it, whoever reveals it.
    let is_look = i.takes("look at");
    let is_show = !is_look && i.pick(&[("reveal", false), ("show", true)])?;
    let Taken { cards, each: None } = taken(i)? else { return refuse() };
    ensure(!is_show || i.takes("[to] (your|the) opponent"))?;
    if cards == Cards::all(Place::Found) {
        let look = Step::Look { cards, shown: false };
        return Ok(vec![if is_look { look } else { Step::Show }]);
    }
    ensure(!is_look)?;
    Ok(vec![find(i, cards), Step::Show])
}

fn find(i: &mut Input, cards: Cards) -> Step {
    i.mention_cards(CardsMeant::Found, i.owner_of(&cards.from));
    i.scope.searched = if let Place::Pile(_, pile) = cards.from { Some(pile) } else { None };
    Step::Find(cards)
}

fn choose(i: &mut Input) -> Parsed<Steps> {
    // "Remove an Energy ... and put it" only picks the card.
    i.say("choose|remove")?;
    let cards = match i.maybe(taken) {
        Some(Taken { cards, each: None }) => cards,
        Some(_) => return refuse(),
        None => Cards { from: i.seen()?, whole_cards: false, ..wanted(i)? },
    };
    ensure(cards.from != Place::Found)?;
    Ok(vec![find(i, cards)])
}

pub fn moves(i: &mut Input, Taken { cards, each }: Taken, to: Destination) -> Steps {
    i.mention_cards(CardsMeant::Moved, i.owner_of(&cards.from));
    let step = match cards.from {
        Place::DeckTop(Owner::Both) => Step::As(
            Owner::Both,
            vec![Step::Move { cards: Cards { from: Place::DeckTop(Owner::You), ..cards }, to }],
        ),
        _ => Step::Move { cards, to },
    };
    vec![match each {
        Some(each) => Step::ForEach(each, vec![step]),
        None => step,
    }]
}

fn discard_down(i: &mut Input) -> Parsed<Steps> {
    i.say("discard (cards from (your|their) hand|a number of cards)")?;
    let extra = minus(size(Owner::You, Pile::Hand), hand_size(i)?);
    let cards = Cards::new(Place::Pile(Owner::You, Pile::Hand), Count::Exactly(extra), Filter::Any);
    Ok(moves(i, Taken { cards, each: None }, Destination::Pile(Pile::Discard)))
}

fn discard_down_at_random(i: &mut Input) -> Parsed<Steps> {
    i.say("discard (random cards from your opponent 's hand|a number of cards without looking)")?;
    let (owner, left) = i.read((delimited("until", player, "have"), number))?;
    i.say("card [left] in their hand")?;
    ensure(owner == Owner::Opponent)?;
    let extra = Count::Exactly(minus(size(owner, Pile::Hand), fixed(left)));
    let cards = Cards::new(Place::Pile(owner, Pile::Hand), extra, Filter::Any);
    let taken = Taken { cards: Cards { random: true, ..cards }, each: None };
    Ok(moves(i, taken, Destination::Pile(Pile::Discard)))
}

fn discard(i: &mut Input) -> Parsed<Steps> {
    i.say("discard")?;
    let taken = taken(i)?;
    ensure(taken.cards.from != Place::Moved)?;
    i.takes("in any way you like");
    Ok(moves(i, taken, Destination::Pile(Pile::Discard)))
}

fn put(i: &mut Input) -> Parsed<Steps> {
    let taken =
        i.read(alt((preceded("put|return", taken), delimited("take", taken, "and put them"))))?;
    let is_replacement = i.sees("in its place");
    let to = if taken.cards.from == Place::Seen
        && !i.sees("back (on|into)")
        && i.takes("back [in any order]")
    {
        ensure(matches!(i.scope.seen, Some((_, Pile::Deck)))).map(|()| Destination::DeckTop)?
    } else {
        destination(i, i.owner_of(&taken.cards.from))?
    };
    if to == Destination::Bench {
        i.mention(&Pokemon::all(i.owner_of(&taken.cards.from), Filter::Benched));
    }
    if taken.cards.from == Place::ThisCard {
        i.takes("instead of [in] the discard pile");
    }
    let steps = moves(i, taken, to);
    // There is a place to take only if a card has left it.
    Ok(if is_replacement { vec![only_if(Test::Did, steps)] } else { steps })
}

fn evolve(i: &mut Input) -> Parsed<Steps> {
    let taken = i.read(delimited("put", taken, "onto|on"))?;
    let onto = pokemon(i)?;
    i.takes("to evolve it");
    ensure(!matches!(onto, Pokemon::Chosen(..)))?;
    if matches!(onto, Pokemon::All(..)) {
        i.mention(&onto);
    }
    Ok(moves(i, taken, Destination::Evolve(onto)))
}

/// "If you have a Stage 2 card in your hand that evolves from that Pokémon, put that card on it".
fn evolve_from_hand(i: &mut Input) -> Parsed<Steps> {
    let kind = i.read(preceded("if you have a", super::nouns::plain))?;
    i.say(
        "in your hand that evolves from that pokémon|that evolves from that pokémon in your hand",
    )?;
    i.say(", put that card (onto|on) the basic pokémon [to evolve it] [, skipping the stage 1]")?;
    ensure(matches!(i.scope.pokemon, Some(Meant::That(Owner::You))))?;
    let from = |skipping| Filter::EvolvesFrom { pokemon: Pokemon::That, skipping };
    let stage_two = all_of([Filter::Stage(Stage::Two), from(true)]);
    let filter = if kind.filter == Filter::Stage(Stage::Two) {
        stage_two
    } else {
        all_of([kind.filter, Filter::Or(vec![from(false), stage_two])])
    };
    let cards = Cards::new(Place::Pile(Owner::You, Pile::Hand), Count::ONE, filter);
    Ok(moves(i, Taken { cards, each: None }, Destination::Evolve(Pokemon::That)))
}

fn shuffle(i: &mut Input) -> Parsed<Steps> {
    i.say("shuffle")?;
    if let Some(owner) = i.maybe(|i: &mut Input| pile_of(i, Pile::Deck)) {
        i.takes("afterward|afterwards");
        return Ok(vec![Step::Shuffle(owner, Pile::Deck)]);
    }
    if let Some(owner) = i.maybe(terminated(whose, "face-down prize cards")) {
        return Ok(vec![Step::Shuffle(owner, Pile::Prizes)]);
    }
    // The order of cards that go under the deck is never seen again without a shuffle.
    let taken = i.read(terminated(taken, "[,] and put (it|them)"))?;
    let owner = i.owner_of(&taken.cards.from);
    ensure(destination(i, owner)? == Destination::DeckBottom)?;
    let is_whole = |pile: &Pile| taken.cards == Cards::all(Place::Pile(owner, *pile));
    let shuffled = [Pile::Hand, Pile::Prizes].into_iter().find(is_whole);
    let shuffled = shuffled.map(|pile| Step::Shuffle(owner, pile));
    Ok(shuffled.into_iter().chain(moves(i, taken, Destination::DeckBottom)).collect())
}

fn shuffle_in(i: &mut Input) -> Parsed<Steps> {
    let taken = i.read(preceded("shuffle", taken))?;
    let owner = i.owner_of(&taken.cards.from);
    let to = destination(i, owner)?;
    ensure(to == Destination::Pile(Pile::Deck))?;
    ensure(taken.cards.from == Place::ThisCard || !i.sees("instead"))?;
    i.takes("instead of discarding it");
    Ok([moves(i, taken, to), vec![Step::Shuffle(owner, Pile::Deck)]].concat())
}

fn attach(i: &mut Input) -> Parsed<Steps> {
    let is_move = i.pick(&[("attach", false), ("move", true)])?;
    let earlier = i.scope.pokemon;
    let mut taken = i.read(terminated(taken, "to"))?;
    if i.sees("the new benched pokémon") {
        i.scope.pokemon = earlier;
    }
    let owner = i.owner_of(&taken.cards.from);
    let from = match &taken.cards.from {
        Place::Attached(from) => from.clone(),
        _ => ensure(!is_move).map(|()| Pokemon::This)?,
    };
    let (is_each, before) = (i.sees("each"), i.scope.pokemon);
    // After "from your other Pokémon", "it" is still the one that they are other than.
    if is_move && i.sees("it") && matches!(from, Pokemon::All(..)) && before != Some(Meant::This) {
        i.scope.pokemon = Some(Meant::This);
    }
    let mut to = receiver(i, &from)?;
    ensure(i.side_of(&to) == owner && taken.each.is_none())?;
    if i.takes("as you like") {
        ensure(matches!(taken.cards.wanted[..], [(Count::AnyNumber, _)]))?;
    }
    if is_each {
        taken.each = Some(those_served(&taken.cards, std::mem::replace(&mut to, Pokemon::That)));
    }
    Ok(moves(i, taken, Destination::Attach(to)))
}

/// With too few cards for all of them, the player chooses which Pokémon get one.
fn those_served(cards: &Cards, each: Pokemon) -> Pokemon {
    match (&cards.from, &cards.wanted[..], each) {
        (&Place::Pile(side, pile), [(count, kind)], Pokemon::All(owner, filter))
            if *count == Count::ONE =>
        {
            Pokemon::chosen(Count::Exactly(Amount::Cards(side, pile, kind.clone())), owner, *filter)
        }
        (_, _, each) => each,
    }
}

/// The oldest wording for a discard that pays for other cards.
fn trade(i: &mut Input) -> Parsed<Steps> {
    let given = i.read(preceded("trade", taken))?;
    ensure(given.cards.from == Place::Pile(Owner::You, Pile::Hand))?;
    let cost = Step::Pay(moves(i, given, Destination::Pile(Pile::Discard)));
    let gained = i.read(preceded("for", taken))?;
    ensure(gained.cards.from == Place::Pile(Owner::You, Pile::Discard))?;
    Ok([vec![cost], moves(i, gained, Destination::Pile(Pile::Hand))].concat())
}

fn swap_with_deck(i: &mut Input) -> Parsed<Steps> {
    let kind =
        i.read(delimited("switch a", noun, "from your hand with the top card of your deck"))?;
    let top = Cards::new(Place::DeckTop(Owner::You), Count::ONE, Filter::Any);
    Ok(vec![
        Step::Find(Cards::new(Place::Pile(Owner::You, Pile::Hand), Count::ONE, kind.filter)),
        Step::Move { cards: top, to: Destination::Pile(Pile::Hand) },
        Step::Move { cards: Cards::all(Place::Found), to: Destination::DeckTop },
    ])
}

/// The card that was found takes the place of a Pokémon's, which goes where that one came from.
fn exchange(i: &mut Input) -> Parsed<Steps> {
    let pokemon = i.read(preceded("switch it with", pokemon))?;
    ensure(i.cards_meant()? == Place::Found && i.side_of(&pokemon) == i.owner_of(&Place::Found))?;
    let old = required(i.scope.searched)?;
    i.scope.exchanged = Some(old);
    Ok(vec![Step::Exchange { pokemon, with: Cards::all(Place::Found), old }])
}
