//! The OpenAPI schemas whose shape depends on the game.

use utoipa::openapi::schema::{AnyOf, AnyOfBuilder};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::{Game, MatchAction, MatchEvent, MatchSecret, Ruleset};

type Named = Vec<(String, RefOr<Schema>)>;

/// Declares placeholders for the unions of all games' schemas. [`schemas`] fills them in.
macro_rules! unions {
    ($($name:ident),*) => {$(
        pub struct $name;

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                Schema::AnyOf(AnyOf::new()).into()
            }
        }

        impl ToSchema for $name {}
    )*};
}

unions!(AnyAction, AnyEffect, AnyEvent, AnySecret, AnyTable, AnyOptions, AnyFacts);

/// Collects each game's schemas, and which union each belongs to.
#[derive(Default)]
pub struct Schemas {
    named: Named,
    members: Vec<(String, String)>,
}

impl Schemas {
    pub(super) fn add_game<G: Game>(&mut self) {
        self.add::<AnyAction, G::Action>();
        self.add::<AnyEffect, G::Effect>();
        self.add::<AnyEvent, G::Event>();
        self.add::<AnySecret, G::Secret>();
        self.add::<AnyTable, G::View>();
        self.add::<AnyOptions, G::Options>();
        self.add::<AnyFacts, G::Facts>();
    }

    fn add<Union: ToSchema, Member: ToSchema>(&mut self) {
        let member = (Union::name().into_owned(), Member::name().into_owned());
        if !self.members.contains(&member) {
            self.members.push(member);
            self.named.push((Member::name().into_owned(), Member::schema()));
            Member::schemas(&mut self.named);
        }
    }
}

/// Every schema of these rulesets, then the unions over them. Later entries replace earlier ones.
pub fn schemas(rulesets: &[&dyn Ruleset]) -> Named {
    let mut all = Schemas::default();
    all.add::<AnyAction, MatchAction>();
    all.add::<AnyEvent, MatchEvent>();
    all.add::<AnySecret, MatchSecret>();
    rulesets.iter().for_each(|ruleset| ruleset.add_schemas(&mut all));
    let Schemas { mut named, members } = all;
    for (union, _) in &members {
        let items = members.iter().filter(|(other, _)| other == union);
        let any_of = items.fold(AnyOfBuilder::new(), |any_of, (_, member)| {
            any_of.item(Ref::from_schema_name(member))
        });
        named.push((union.clone(), Schema::AnyOf(any_of.build()).into()));
    }
    named
}
