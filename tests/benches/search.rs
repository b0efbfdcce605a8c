//! How long a filtered page and the matchup grid take with 10,000 matches, and with 1,000,000.

pub mod support;

use serde_json::json;
use uuid::Uuid;

use self::support::harness::{App, Table};
use self::support::load::{self, Connection};
use self::support::{millis, percentile};

/// Small enough that a rare value fills a page at both sizes.
const PAGE: usize = 20;
const TIMES: usize = 200;

/// An argument replaces the 1,000,000, for a quicker run.
fn main() {
    let most = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(1_000_000);
    let app = App::start();
    let (open, finished) = (Table::open(&app, json!({})), Table::open(&app, json!({})));
    finished.play(json!([{"type": "report_result", "winner": 0}]));
    // Until the queue is empty, the service may be writing to the totals.
    app.anonymous().get("/v1/matches?card=any").ok();
    let fill = |from: u32, to: u32| {
        let script = include_str!("varied_matches.sql")
            .replace(":finished", &format!("'{}'", finished.id))
            .replace(":open", &format!("'{}'", open.id));
        app.sql(&script.replace(":from", &from.to_string()).replace(":to", &to.to_string()))
            .unwrap();
        app.sql("VACUUM ANALYZE").unwrap();
        app.sql("CHECKPOINT").unwrap();
    };
    fill(0, 10_000);
    let season: Vec<_> = (0..20).map(|number| id(2, number)).collect();
    let league = app.admin().post("/v1/leagues", json!({"name": "Season", "tournaments": season}));
    let paths = paths(league.ok()["id"].as_str().unwrap());
    let few = time(&app, &paths);
    fill(10_000, most);
    let many = time(&app, &paths);

    println!("Median ms (and items) with 10,000 matches and with {most}, and their ratio");
    for (path, ((few, first), (many, then))) in paths.iter().zip(few.into_iter().zip(many)) {
        println!("{few:6.2} ({first:3}) {many:6.2} ({then:3}) {:5.2}  {path}", many / few);
    }
}

/// An id as `varied_matches.sql` makes them.
fn id(kind: u128, number: u128) -> String {
    Uuid::from_u128(kind << 96 | number).to_string()
}

/// Deck 0 and card 0 are the commonest. The tournament, the league and the dates are the oldest.
fn paths(league: &str) -> Vec<String> {
    let (tournament, player) = (id(2, 3), id(3, 7));
    let filters: &[&str] = &[
        "",
        "game=pokemon",
        "game=star-wars",
        "ruleset=pokemon-standard",
        "ruleset=pokemon-dp",
        "ruleset=ss-anne",
        &format!("tournament={tournament}"),
        &format!("league={league}"),
        &format!("player={player}"),
        "status=finished",
        "status=open",
        "from=2020-01-02&to=2020-01-03",
        "archetype=Deck+0",
        "archetype=Deck+23",
        "card=Card+0",
        "card=Card+150",
        "card=Never+played",
        "archetype=Deck+0&against=Deck+23&ruleset=pokemon-standard",
        "archetype=Deck+0&card=Card+10",
        "archetype=Deck+23&card=Card+0&status=finished&game=pokemon",
        "ruleset=pokemon-dp&card=Card+0",
        &format!("player={player}&ruleset=pokemon-standard&status=finished"),
        &format!("league={league}&archetype=Deck+5"),
        "card=Card+3&to=2020-01-05",
    ];
    let tables: &[&str] = &[
        "?",
        "/field?",
        &format!("?tournament={tournament}&"),
        &format!("?league={league}&"),
        "?from=2020-01-02&to=2020-01-02&",
    ];
    let pages = filters.iter().map(|filter| format!("/v1/matches?limit={PAGE}&{filter}"));
    let tables =
        tables.iter().map(|it| format!("/v1/matchups{it}ruleset=pokemon-standard&limit=1000"));
    pages.chain(tables).collect()
}

/// For each path, the median in milliseconds and the items in its answer. The paths take turns.
fn time(app: &App, paths: &[String]) -> Vec<(f64, usize)> {
    let mut samples = vec![(Vec::new(), 0); paths.len()];
    load::block_on(async {
        let mut connection = Connection::open(&app.url).await;
        for _ in 0..TIMES {
            for (path, (latencies, items)) in paths.iter().zip(&mut samples) {
                latencies.push(connection.time(&load::get(path)).await);
                *items = connection.json()["items"].as_array().unwrap().len();
            }
        }
    });
    samples
        .into_iter()
        .map(|(mut taken, items)| (millis(percentile(&mut taken, 0.5)), items))
        .collect()
}
