//! What pages on other origins may do.

use crate::harness::{App, Client, PROGRAM, Reply, command};

const FRIEND: &str = "https://friend.example";
const STRANGER: &str = "https://stranger.example";

fn preflight(client: &Client, method: &str, path: &str, headers: &str) -> Reply {
    let client = client.header("Access-Control-Request-Method", method);
    client.header("Access-Control-Request-Headers", headers).request("OPTIONS", path, "")
}

fn readable_by(reply: &Reply) -> Option<&str> {
    reply.header("Access-Control-Allow-Origin")
}

#[test]
fn any_origin_reads_what_is_public_and_only_an_allowed_one_sends_a_token() {
    let args = ["--allow-origin", "HTTPS://Friend.example:443/", "--allow-origin", "http://b:81"];
    let app = App::start_with(&args, &[]);
    let [friend, stranger] = [FRIEND, STRANGER].map(|it| app.anonymous().header("Origin", it));
    for path in ["/v1/matches", "/openapi.json", "/v1/nothing", "/v1/keys?odd=1"] {
        assert_eq!(readable_by(&stranger.get(path)), Some(STRANGER), "{path}");
    }
    assert_eq!(readable_by(&friend.get("/metrics")), None);
    for (method, path, headers, is_public) in [
        ("GET", "/v1/matches", "last-event-id", true),
        ("POST", "/v1/decks/check", "content-type", true),
        ("GET", "/v1/matches", "x-request-id, Authorization", false),
        ("POST", "/v1/matches", "content-type", false),
        ("DELETE", "/v1/players/1", "authorization,idempotency-key", false),
    ] {
        assert_eq!(readable_by(&preflight(&friend, method, path, headers)), Some(FRIEND));
        let reply = preflight(&stranger, method, path, headers);
        assert_eq!(readable_by(&reply), is_public.then_some(STRANGER), "{method} {headers}");
        if !is_public {
            reply.problem(403, "forbidden");
        }
    }
    let me = |origin| app.admin().header("Origin", origin).get("/v1/me");
    assert_eq!(readable_by(&me(FRIEND)), Some(FRIEND));
    assert_eq!(readable_by(&me(STRANGER)), None);
    assert!(me(STRANGER).header("Vary").unwrap().contains("Origin"));
}

#[test]
fn what_is_no_origin_is_refused_at_the_start() {
    for typed in ["example.org", "https://example.org/page", "*", "https://*.example.org", "null"] {
        let output = command(PROGRAM).args(["serve", "--allow-origin", typed]).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains("an origin is"), "{typed}: {said}");
    }
}
