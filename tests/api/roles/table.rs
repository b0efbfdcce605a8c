//! Who may use each route. A new route needs a row here.

/// One mark for each holder: `+` succeeds, `-` gets 403 and `?` gets 401.
type Access = &'static str;

/// Who may, the route, and a body that works. `world.rs` fills in each `{name}`.
pub type Row = (Access, &'static str, &'static str);

#[rustfmt::skip]
mod access {
    use super::Access;
    //                                          token  other  seats  the match's  the tournament's                 its   other
    //                                       none bad  event  0  1   sc  ju  or   sc  ju  or  admin  entrant  host  host  viewer
    pub const UNGUARDED: Access           = "  +   +     +    +  +   +   +   +    +   +   +    +      +      +    +      +";
    pub const PUBLIC: Access              = "  +   ?     +    +  +   +   +   +    +   +   +    +      +      +    +      +";
    pub const ANY_TOKEN: Access           = "  ?   ?     +    +  +   +   +   +    +   +   +    +      +      +    +      +";
    pub const NOT_PUBLIC: Access          = "  -   ?     -    +  +   +   +   +    +   +   +    +      -      +    -      +";
    pub const SEATS: Access               = "  ?   ?     -    +  +   +   +   +    +   +   +    +      -      +    -      -";
    pub const SEAT_0: Access              = "  ?   ?     -    +  -   +   +   +    +   +   +    +      -      +    -      -";
    pub const SEAT_0_OR_JUDGES: Access    = "  ?   ?     -    +  -   -   +   +    -   +   +    +      -      +    -      -";
    pub const SCORERS: Access             = "  ?   ?     -    -  -   +   +   +    +   +   +    +      -      +    -      -";
    pub const JUDGES: Access              = "  ?   ?     -    -  -   -   +   +    -   +   +    +      -      +    -      -";
    pub const ANY_JUDGE: Access           = "  ?   ?     +    -  -   -   +   +    -   +   +    +      -      +    +      -";
    pub const ORGANISERS: Access          = "  ?   ?     -    -  -   -   -   +    -   -   +    +      -      +    -      -";
    pub const ANY_ORGANISER: Access       = "  ?   ?     +    -  -   -   -   +    -   -   +    +      -      +    +      -";
    pub const EVENT_SCORERS: Access       = "  ?   ?     -    -  -   -   -   -    +   +   +    +      -      +    -      -";
    pub const EVENT_JUDGES: Access        = "  ?   ?     -    -  -   -   -   -    -   +   +    +      -      +    -      -";
    pub const EVENT_ORGANISERS: Access    = "  ?   ?     -    -  -   -   -   -    -   -   +    +      -      +    -      -";
    pub const ANY_EVENT_ORGANISER: Access = "  ?   ?     +    -  -   -   -   -    -   -   +    +      -      +    +      -";
    pub const ADMIN: Access               = "  ?   ?     -    -  -   -   -   -    -   -   -    +      -      -    -      -";
    pub const HOSTS: Access               = "  ?   ?     -    -  -   -   -   -    -   -   -    +      -      +    +      -";
    pub const OWNER: Access               = "  ?   ?     -    -  -   -   -   -    -   -   -    +      -      +    -      -";
    pub const ENTRANT: Access             = "  ?   ?     -    -  -   -   -   -    -   -   -    -      +      -    -      -";
}
use access::*;

/// What is served outside the OpenAPI document. Anyone may `GET` it, and it holds no data.
#[rustfmt::skip]
pub const UNDOCUMENTED: &[&str] = &[
    "/openapi.json", "/docs", "/docs/{swagger_file}", "/assets/{asset}", "/offline.js",
    "/", "/access", "/judge", "/players/{player}",
    "/matches", "/matchups",
    "/leagues/new", "/leagues/{league}", "/leagues/{league}/edit",
    "/tournaments/{tournament}/links", "/tournaments/{tournament}/sign-up",
    "/matches/new", "/matches/{match}", "/matches/{match}/score", "/matches/{match}/judge", "/matches/{match}/overlay",
    "/tournaments/new", "/tournaments/{tournament}", "/tournaments/{tournament}/me", "/tournaments/{tournament}/organise",
    "/tournaments/{tournament}/print", "/tournaments/{tournament}/projector",
];

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    (UNGUARDED, "GET /healthz", ""),
    (UNGUARDED, "GET /readyz", ""),
    (UNGUARDED, "GET /metrics", ""),

    (PUBLIC, "GET /v1/rulesets", ""),
    (PUBLIC, "GET /v1/rulesets/{ruleset}", ""),
    (PUBLIC, "GET /v1/rulesets/{ruleset}/cards", ""),
    (PUBLIC, "GET /v1/rulesets/{ruleset}/card-text", ""),
    (PUBLIC, "GET /v1/rulesets/{ruleset}/catalogue", ""),
    (ADMIN, "POST /v1/rulesets/{ruleset}/cards", r#"{"cards": [{"id": "x-1", "name": "Blank"}]}"#),
    (PUBLIC, "GET /v1/rulesets/{ruleset}/decks", ""),
    (ADMIN, "POST /v1/rulesets/{ruleset}/decks", r#"{"decks": [{"name": "Kiln", "list": "4 Cindrel"}]}"#),
    (PUBLIC, "GET /v1/rulesets/{ruleset}/archetypes", ""),
    (ADMIN, "PUT /v1/rulesets/{ruleset}/archetypes", r#"{"archetypes": {"least_shown": 5}}"#),
    (ADMIN, "DELETE /v1/rulesets/{ruleset}/archetypes", ""),
    (PUBLIC, "POST /v1/decks/check?ruleset={ruleset}", "4 Cindrel"),
    (ADMIN, "POST /v1/imports/live-log", "{log}"),
    (ADMIN, "POST /v1/imports/live-log?skip_known=true&players=%7B%22{handle}%22:%7B%22player%22:%22{player}%22%7D%7D", "{log_of_handle}"),
    (ADMIN, "POST /v1/imports/notation", "# Ruleset: {ruleset}\n# A: Ash\n# B: Gary\nA: concede"),
    (HOSTS, "POST /v1/imports/tdf", "{tdf}"),

    (ANY_TOKEN, "GET /v1/me", ""),
    (ANY_TOKEN, "GET /v1/me/tournaments", ""),
    (ANY_ORGANISER, "GET /v1/tokens", ""),
    (ORGANISERS, "GET /v1/tokens?match={match}", ""),
    (EVENT_ORGANISERS, "GET /v1/tokens?tournament={tournament}", ""),
    (ORGANISERS, "POST /v1/tokens", r#"{"role": "judge", "match": "{match}"}"#),
    (EVENT_ORGANISERS, "POST /v1/tokens", r#"{"role": "judge", "tournament": "{tournament}"}"#),
    (ADMIN, "POST /v1/tokens", r#"{"role": "admin"}"#),
    (ADMIN, "POST /v1/tokens", r#"{"role": "host"}"#),
    (EVENT_ORGANISERS, "POST /v1/tokens", r#"{"role": "entrant", "tournament": "{registered}", "entrant": 2}"#),
    (ORGANISERS, "POST /v1/tokens", r#"{"role": "viewer", "match": "{match}"}"#),
    (ORGANISERS, "DELETE /v1/tokens/{token}", ""),
    (ANY_TOKEN, "POST /v1/qr-codes", r#"{"text": "Table 4"}"#),
    (PUBLIC, "GET /v1/keys", ""),
    (ANY_ORGANISER, "GET /v1/looks", ""),
    (ORGANISERS, "GET /v1/looks?match={match}", ""),

    (PUBLIC, "GET /v1/players", ""),
    (ANY_EVENT_ORGANISER, "GET /v1/players?entered_by_me=true", ""),
    (ANY_EVENT_ORGANISER, "POST /v1/players", r#"{"name": "Ash"}"#),
    (PUBLIC, "GET /v1/players/{player}", ""),
    (ADMIN, "PATCH /v1/players/{player}", r#"{"name": "Red"}"#),
    (ADMIN, "DELETE /v1/players/{player}", ""),
    (ADMIN, "POST /v1/players/{player}/merge", r#"{"duplicate": "{opponent}"}"#),
    (PUBLIC, "GET /v1/players/{player}/matches", ""),
    (PUBLIC, "GET /v1/players/{player}/matches.csv", ""),
    (PUBLIC, "GET /v1/players/{player}/matches.ndjson", ""),
    (PUBLIC, "GET /v1/players/{player}/opponents", ""),
    (PUBLIC, "GET /v1/players/{player}/opponents/{opponent}", ""),
    (PUBLIC, "GET /v1/players/{player}/tournaments", ""),
    (PUBLIC, "GET /v1/players/{player}/stats", ""),
    (PUBLIC, "GET /v1/players/{player}/ratings", ""),
    (PUBLIC, "GET /v1/players/{player}/ratings/{game}", ""),
    (PUBLIC, "GET /v1/leaderboards/{game}", ""),

    (PUBLIC, "GET /v1/matchups?ruleset={ruleset}", ""),
    (PUBLIC, "GET /v1/matchups.csv?ruleset={ruleset}", ""),
    (PUBLIC, "GET /v1/matchups/field?ruleset={ruleset}", ""),
    (PUBLIC, "GET /v1/matchups/field.csv?ruleset={ruleset}", ""),
    (PUBLIC, "GET /v1/matchups/cards?ruleset={ruleset}&archetype=Drizzlet", ""),
    (PUBLIC, "GET /v1/matchups/cards.csv?ruleset={ruleset}&archetype=Drizzlet", ""),

    (PUBLIC, "GET /v1/matches", ""),
    (PUBLIC, "GET /v1/matches?card=Drizzlet", ""),
    (ADMIN, "POST /v1/matches", r#"{"ruleset": "{ruleset}", "seats": [{"name": "Ash"}, {"name": "Gary"}]}"#),
    (PUBLIC, "GET /v1/matches/{in_play}", ""),
    (NOT_PUBLIC, "GET /v1/matches/{not_public}?at=3", ""),
    (SEAT_0_OR_JUDGES, "GET /v1/matches/{in_play}?viewer=seat-0", ""),
    (SCORERS, "GET /v1/matches/{in_play}?viewer=scorer", ""),
    (JUDGES, "GET /v1/matches/{in_play}?viewer=released", ""),
    (JUDGES, "GET /v1/matches/{in_play}?viewer=judge", ""),
    (ORGANISERS, "PATCH /v1/matches/{match}", r#"{"visibility": "never"}"#),
    (SEAT_0, "PATCH /v1/matches/{match}/seats/{seat}", r#"{"deck_name": "Kiln"}"#),
    (SEAT_0, "POST /v1/matches/{in_play}/actions", r#"{"actions": [{"type": "draw", "seat": 0}]}"#),
    (SCORERS, "POST /v1/matches/{in_play}/actions", r#"{"actions": [{"type": "draw", "seat": 0}], "on_violation": "flag"}"#),
    (SCORERS, "POST /v1/matches/{match}/actions", r#"{"actions": [{"type": "report_result", "winner": 0}]}"#),
    (JUDGES, "POST /v1/matches/{in_play}/actions", r#"{"actions": [{"type": "release_secrets"}]}"#),
    (SEAT_0, "POST /v1/matches/{in_play}/notation", r#"{"type": "draw", "seat": 0}"#),
    (SCORERS, "POST /v1/matches/{in_play}/notation", r#"{"type": "draw", "seat": 0} !"#),
    (PUBLIC, "GET /v1/matches/{in_play}/notation", ""),
    (JUDGES, "GET /v1/matches/{in_play}/notation?viewer=judge", ""),
    (SEATS, "GET /v1/matches/{in_play}/completions", ""),
    (SEATS, "GET /v1/matches/{in_play}/plays", ""),
    (SEATS, "GET /v1/matches/{in_play}?ahead=true", ""),
    (PUBLIC, "GET /v1/matches/{in_play}/events", ""),
    (JUDGES, "GET /v1/matches/{in_play}/events?viewer=judge", ""),
    (PUBLIC, "GET /v1/matches/{in_play}/stream", ""),
    (PUBLIC, "GET /v1/matches/{in_play}/stream?table=true", ""),
    (JUDGES, "GET /v1/matches/{in_play}/stream?viewer=judge", ""),
    (PUBLIC, "GET /v1/matches/{in_play}/transcript", ""),
    (JUDGES, "GET /v1/matches/{in_play}/transcript?viewer=judge", ""),
    (PUBLIC, "GET /v1/matches/{in_play}/audit", ""),
    (JUDGES, "GET /v1/matches/{in_play}/audit?viewer=judge", ""),
    (PUBLIC, "GET /v1/matches/{in_play}/export", ""),
    (JUDGES, "GET /v1/matches/{in_play}/export?viewer=judge", ""),
    (PUBLIC, "GET /v1/matches/{in_play}/case-file", ""),
    (JUDGES, "GET /v1/matches/{in_play}/case-file?viewer=judge", ""),
    (PUBLIC, "GET /v1/matches/{in_play}/leads", ""),

    (ANY_JUDGE, "GET /v1/calls", ""),
    (JUDGES, "GET /v1/calls?match={match}", ""),
    (EVENT_JUDGES, "GET /v1/calls?tournament={tournament}", ""),
    (SCORERS, "POST /v1/matches/{in_play}/corrections", r#"{"type": "undo"}"#),
    (SCORERS, "POST /v1/matches/{in_play}/resyncs", r#"{"action": {"type": "resync", "sides": [{"seat": 0, "hand": 5}]}}"#),
    (PUBLIC, "GET /v1/matches/{in_play}/scoresheet", ""),
    (SEAT_0, "POST /v1/matches/{in_play}/take-backs", r#"{"seq": {last_play}}"#),
    (SEATS, "POST /v1/matches/{match}/take-backs/{request}/answers", r#"{"agree": false}"#),
    (SEATS, "POST /v1/matches/{in_play}/disputes", r#"{"from": 3}"#),
    (JUDGES, "GET /v1/matches/{match}/disputes/{dispute}", ""),
    (JUDGES, "POST /v1/matches/{in_play}/rulings", r#"{"reason": "No fault."}"#),
    (SEATS, "POST /v1/matches/{match}/rulings/{ruling}/appeal", "{}"),
    (JUDGES, "POST /v1/matches/{match}/rulings/{ruling}/review", r#"{"outcome": "overturned", "reason": "No delay."}"#),
    (SEATS, "GET /v1/matches/{match}/penalties", ""),
    (SEAT_0, "POST /v1/matches/{finished}/confirmations", r#"{"seat": 0}"#),
    (JUDGES, "POST /v1/matches/{finished}/amendments", r#"{"result": {"winner": 1}, "reason": "Swapped."}"#),

    (PUBLIC, "GET /v1/leagues", ""),
    (HOSTS, "POST /v1/leagues", r#"{"name": "Autumn"}"#),
    (OWNER, "POST /v1/leagues", r#"{"name": "Autumn", "tournaments": ["{tournament}"]}"#),
    (PUBLIC, "GET /v1/leagues/{league}", ""),
    (OWNER, "PATCH /v1/leagues/{league}", r#"{"name": "Winter"}"#),
    (OWNER, "DELETE /v1/leagues/{league}", ""),
    (PUBLIC, "GET /v1/leagues/{league}/standings", ""),
    (PUBLIC, "GET /v1/leagues/{league}/standings.csv", ""),

    (PUBLIC, "GET /v1/tournaments", ""),
    (HOSTS, "POST /v1/tournaments", r#"{"name": "League", "ruleset": "{ruleset}"}"#),
    (PUBLIC, "GET /v1/tournaments/{paired}", ""),
    (EVENT_ORGANISERS, "PATCH /v1/tournaments/{tournament}", r#"{"name": "Cup"}"#),
    (EVENT_SCORERS, "POST /v1/tournaments/{paired}/actions", r#"{"actions": [{"type": "start_clock"}]}"#),
    (EVENT_JUDGES, "POST /v1/tournaments/{paired}/actions", r#"{"actions": [{"type": "disqualify", "entrant": {entrant}}]}"#),
    (EVENT_ORGANISERS, "POST /v1/tournaments/{paired}/actions", r#"{"actions": [{"type": "release_decks"}]}"#),
    (EVENT_ORGANISERS, "POST /v1/tournaments/{registered}/roster", "Misty"),
    (PUBLIC, "GET /v1/tournaments/{tournament}/sign-up-link", ""),
    (EVENT_ORGANISERS, "POST /v1/tournaments/{tournament}/sign-up-link", ""),
    (EVENT_ORGANISERS, "PATCH /v1/tournaments/{signing_up}/sign-up-link", r#"{"open": false}"#),
    (PUBLIC, "POST /v1/tournaments/{tournament}/sign-ups", r#"{"link": "{sign_up_link}", "name": "Misty"}"#),
    (EVENT_ORGANISERS, "GET /v1/tournaments/{tournament}/sign-ups", ""),
    (PUBLIC, "GET /v1/tournaments/{tournament}/sign-ups/{sign_up}", ""),
    (EVENT_ORGANISERS, "POST /v1/tournaments/{registered}/sign-up-decisions", r#"{"decisions": [{"sign_up": "{sign_up}", "decision": "accept"}]}"#),
    (PUBLIC, "GET /v1/tournaments/{paired}/events", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/stream", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/entrants.csv", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/pairings.csv", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/entrants", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/entrants/{entrant}", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/rounds", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/rounds/{round}", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/bracket", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/standings", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/standings.csv", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/standings/{entrant}", ""),
    (ENTRANT, "GET /v1/tournaments/{paired}/me", ""),
    (ENTRANT, "POST /v1/tournaments/{paired}/me/actions", r#"{"type": "report_result", "match": "{match}", "winner": 0}"#),
    (ENTRANT, "POST /v1/tournaments/{keeping_score}/me/seat-token", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/self-service", ""),
    (EVENT_ORGANISERS, "PUT /v1/tournaments/{tournament}/self-service", r#"{"reports": true, "score_keeping": true}"#),
    (EVENT_SCORERS, "GET /v1/tournaments/{paired}/attention", ""),
    (EVENT_SCORERS, "DELETE /v1/tournaments/{paired}/calls/{table_call}", ""),
    (EVENT_JUDGES, "GET /v1/tournaments/{paired}/penalties.csv", ""),
    (PUBLIC, "GET /v1/tournaments/{paired}/export", ""),
    (JUDGES, "GET /v1/tournaments/{paired}/export?viewer=judge", ""),
];
