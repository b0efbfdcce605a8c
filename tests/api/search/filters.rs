use serde_json::json;

use super::{FIRE_WON, NONE, begun, bench, concede, event, found, grid, run, set_up, start, text};
use crate::harness::Table;

#[test]
fn filters_work_alone_and_together() {
    let app = start();
    let first = begun(&app, json!({"opened_at": "2026-03-01T23:30:00Z"}));
    let energy = json!({"type": "attach_energy", "seat": 0, "card": "Fire Energy"});
    first.play(json!([energy, bench("Fluffin"), concede(1)]));
    let (ash, gary) = (first.player(0), first.player(1));
    let seats = json!([{"player": gary}, {"name": "Misty"}]);
    let mirror = Table::open(&app, json!({"opened_at": "2026-03-02T12:00:00Z", "seats": seats}));
    mirror.play(set_up(["Cindrel", "Cindrel"]));
    mirror.play(json!([concede(0)]));
    let open = begun(&app, json!({"opened_at": "2026-03-03T12:00:00Z"}));
    let other = json!({"opened_at": "2026-03-04T12:00:00Z", "ruleset": "pokemon-standard"});
    let other = Table::open(&app, other);
    let (tournament, paired) = event(&app, json!({"visibility": "live"}));
    let league = json!({"name": "Season", "tournaments": [tournament]});
    let league = text(&app.admin().post("/v1/leagues", league).ok()["id"]);

    let [first, mirror, unfinished, other, paired] =
        [&first.id, &mirror.id, &open.id, &other.id, &paired].map(String::as_str);
    let public = app.anonymous();
    for (filters, expected) in [
        ("game=pokemon", &[paired, other, unfinished, mirror, first][..]),
        ("game=star-wars", &[]),
        ("ruleset=pokemon-standard", &[other]),
        (&format!("tournament={tournament}"), &[paired]),
        (&format!("league={league}&card=Cindrel"), &[paired]),
        (&format!("player={gary}"), &[mirror, first]),
        ("status=open", &[other, unfinished]),
        ("status=finished&to=2026-03-02", &[mirror, first]),
        ("from=2026-03-02&to=2026-03-02", &[mirror]),
        ("from=2026-03-02&to=2026-03-02&time_zone=Europe/Berlin", &[mirror, first]),
        ("card=FLUF-F%C3%8DN", &[first]),
        ("card=Fluff", &[]),
        ("card=Fire+Energy", &[first]),
        ("card=Basic+Fire+Energy", &[first]),
        ("card=Cindrel", &[paired, unfinished, mirror, first]),
        ("archetype=water", &[paired, unfinished, first]),
        ("archetype=Fire&status=open&ruleset=pokemon-dp&card=Drizzlet", &[unfinished]),
        (&format!("archetype=Water&player={ash}&card=Fluffin"), &[first]),
        ("archetype=Water&against=Fire", &[paired, first]),
        ("archetype=Fire&against=Fire", &[mirror]),
        (&format!("archetype=Water&against=Fire&player={gary}"), &[first]),
        (&format!("archetype=Water&against=Fire&player={ash}"), &[]),
    ] {
        assert_eq!(found(&public, filters), expected, "{filters}");
    }
    for path in ["/v1/matches?card=Fluffin".to_owned(), format!("/v1/players/{ash}/matches")] {
        assert_eq!(public.all(&path)[0]["seats"][1]["archetype"], "Water");
    }
    assert_eq!(public.get(&format!("/v1/matches/{first}")).ok()["seats"][0]["archetype"], "Fire");

    // An open match is followed from move to move, and back.
    open.play(json!([bench("Ashwing")]));
    assert_eq!(found(&public, "card=Ashwing"), [unfinished]);
    app.admin().post(&open.at("/corrections"), json!({"type": "undo"})).ok();
    assert_eq!(found(&public, "card=Ashwing"), NONE);

    // A merged player's id leads to the same matches as the one that is kept.
    let merge = json!({"duplicate": open.player(0)});
    app.admin().post(&format!("/v1/players/{ash}/merge"), merge).ok();
    for player in [ash, open.player(0)] {
        assert_eq!(found(&public, &format!("player={player}&card=Cindrel")), [unfinished, first]);
        assert_eq!(grid(&public, &format!("player={player}")), ["Fire-Water 1-0-0"]);
    }

    for filters in ["against=Fire", "card=", "status=void", "from=yesterday", "deck=Fire"] {
        public.get(&format!("/v1/matches?{filters}")).problem(400, "invalid_request");
    }
    for list in ["matches", "matchups"] {
        let path = format!("/v1/{list}?ruleset=pokemon-dp&from=2026-03-02&to=2026-03-01");
        public.get(&path).problem(400, "invalid_request");
    }
    for filter in ["game", "player", "tournament", "league"] {
        public.get(&format!("/v1/matches?{filter}={first}")).problem(422, "unknown_reference");
    }
}

#[test]
fn unlisted_events_and_tests_are_found_only_by_name_and_void_matches_never() {
    let app = start();
    let (tournament, played) = event(&app, json!({"visibility": "live"}));
    let league = json!({"name": "Season", "tournaments": [tournament]});
    let league = text(&app.admin().post("/v1/leagues", league).ok()["id"]);
    let (public, path) = (app.anonymous(), format!("/v1/tournaments/{tournament}"));
    let player = text(&public.get(&format!("/v1/matches/{played}")).ok()["seats"][0]["player"]);
    let named = format!("tournament={tournament}");
    for flag in ["unlisted", "test"] {
        assert_eq!(grid(&public, &format!("league={league}")), FIRE_WON);
        app.admin().patch(&path, json!({flag: true})).ok();
        for filters in [String::new(), format!("league={league}"), format!("player={player}")] {
            assert_eq!(grid(&public, &filters), NONE, "{flag} {filters}");
            assert_eq!(found(&public, &format!("card=Cindrel&{filters}")), NONE);
        }
        assert_eq!(grid(&public, &named), FIRE_WON);
        assert_eq!(found(&public, &format!("{named}&player={player}&card=Cindrel")), [&*played]);
        app.admin().patch(&path, json!({flag: false})).ok();
    }

    let second = json!({"name": "Saturday", "ruleset": "pokemon-dp"});
    let second = text(&app.admin().post("/v1/tournaments", second).ok()["id"]);
    let entries = [
        json!({"type": "register", "player": player}),
        json!({"type": "register", "name": "Misty"}),
    ];
    run(&app, &second, json!([entries[0], entries[1], {"type": "pair_round"}]));
    assert_eq!(found(&public, &format!("player={player}")).len(), 2);
    run(&app, &second, json!([{"type": "unpair_round"}]));
    assert_eq!(found(&public, &format!("tournament={second}")), NONE);
    for filters in [format!("player={player}"), "status=finished".to_owned()] {
        assert_eq!(found(&public, &filters), [&*played], "{filters}");
    }
}
