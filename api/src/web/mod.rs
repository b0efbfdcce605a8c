//! The pages. Each is an empty frame and a script that fills it from the public API, so a page can
//! show and do nothing that the API does not allow.

mod assets;
pub mod case_file;
mod frame;

use actix_web::http::header;
use actix_web::web::{self, ServiceConfig};
use actix_web::{HttpResponse, HttpResponseBuilder};

pub const HTML: &str = "text/html; charset=utf-8";
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

/// A page's path, its title, and its module in `assets/js/pages`.
const PAGES: &[(&str, &str, &str)] = &[
    ("/", "Home", "home"),
    ("/access", "Access", "access"),
    ("/judge", "Calls for a judge", "calls"),
    ("/leagues/new", "New league", "edit-league"),
    ("/leagues/{id}", "League", "league"),
    ("/leagues/{id}/edit", "Edit the league", "edit-league"),
    ("/matches", "Search the matches", "search"),
    ("/matchups", "Matchups", "matchups"),
    ("/matches/new", "New match", "new-match"),
    ("/matches/{id}", "Replay", "replay"),
    ("/matches/{id}/score", "Scorekeeper", "score"),
    ("/matches/{id}/judge", "Judging", "judge"),
    ("/matches/{id}/overlay", "Overlay", "overlay"),
    ("/players/{id}", "Player", "player"),
    ("/tournaments/new", "New tournament", "new-tournament"),
    ("/tournaments/{id}", "Tournament", "tournament"),
    ("/tournaments/{id}/me", "My page", "me"),
    ("/tournaments/{id}/links", "Players' links", "links"),
    ("/tournaments/{id}/sign-up", "Sign up", "sign-up"),
    ("/tournaments/{id}/organise", "Organiser", "organise"),
    ("/tournaments/{id}/print", "Print", "print"),
    ("/tournaments/{id}/projector", "Projector", "projector"),
];

pub fn routes(config: &mut ServiceConfig) {
    for &(path, title, module) in PAGES {
        let serve = move || async move { page(HttpResponse::Ok(), title, module) };
        config.route(path, web::get().to(serve));
    }
    config.configure(assets::routes);
}

pub fn not_found() -> HttpResponse {
    page(HttpResponse::NotFound(), "Not found", "not-found")
}

fn page(response: HttpResponseBuilder, title: &str, module: &str) -> HttpResponse {
    guarded(response).content_type(HTML).body(frame::render(title, module).into_string())
}

fn guarded(mut response: HttpResponseBuilder) -> HttpResponseBuilder {
    response
        .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
        .insert_header((header::REFERRER_POLICY, "no-referrer"))
        .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .insert_header((header::CACHE_CONTROL, "no-cache"));
    response
}
