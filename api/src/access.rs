//! Who is asking, and what that lets them do.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use matchbook_domain::tournament::EntrantId;
use matchbook_domain::{Role, Seat, Viewer};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::problem::{FORBIDDEN, Result, UNAUTHENTICATED};

/// What a token allows. Only an admin's and a host's have neither a match nor a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Grant {
    /// Names the token in events. It grants nothing.
    pub id: Uuid,
    pub role: Role,
    pub r#match: Option<Uuid>,
    pub tournament: Option<Uuid>,
    pub seat: Option<Seat>,
    /// For the role `entrant`: their number in the tournament.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entrant: Option<EntrantId>,
    /// For the role `host`: who they are, whichever token they hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<Uuid>,
}

/// A match, its tournament and that one's host, as far as there are any. The default is the whole
/// service.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope {
    pub r#match: Option<Uuid>,
    pub tournament: Option<Uuid>,
    pub host: Option<Uuid>,
}

impl Grant {
    /// The grant of the admin token that is kept in the data directory or the environment.
    pub const ADMIN: Self = Self {
        id: Uuid::nil(),
        role: Role::Admin,
        r#match: None,
        tournament: None,
        seat: None,
        entrant: None,
        host: None,
    };

    /// An entrant's or a viewer's token covers nothing, so that no route gives them more than the
    /// public by oversight. Their own routes ask [`Caller::needs_entrant`] or [`Self::sees_moves`].
    pub fn covers(&self, scope: Scope) -> bool {
        self.role >= Role::Seat && self.is_for(scope)
    }

    /// Whether it may read a match's public events before its visibility makes them public.
    pub fn sees_moves(&self, scope: Scope) -> bool {
        self.role >= Role::Viewer && self.is_for(scope)
    }

    fn is_for(&self, scope: Scope) -> bool {
        let is_same = |own: Option<Uuid>, asked| own.is_some() && own == asked;
        self.role == Role::Admin
            || is_same(self.r#match, scope.r#match)
            || is_same(self.tournament, scope.tournament)
            || is_same(self.host, scope.host)
    }

    /// All that the token is for.
    pub fn scope(&self) -> Scope {
        Scope { r#match: self.r#match, tournament: self.tournament, host: self.host }
    }

    pub fn viewer(&self) -> Viewer {
        self.role.viewer(self.seat)
    }
}

/// The sender of a request, who may have shown no token.
#[derive(Clone, Copy, Debug)]
pub struct Caller(pub Option<Grant>);

impl Caller {
    pub fn grant(&self) -> Result<Grant> {
        let advice = "This needs a token: send `Authorization: Bearer TOKEN`.";
        self.0.ok_or_else(|| UNAUTHENTICATED.because(advice))
    }

    /// The caller's grant, if it covers this scope. Outside its scope, a token gives no more than
    /// the public has.
    pub fn within(&self, scope: Scope) -> Option<Grant> {
        self.0.filter(|grant| grant.covers(scope))
    }

    pub fn sees_moves(&self, scope: Scope) -> bool {
        self.0.is_some_and(|grant| grant.sees_moves(scope))
    }

    /// Requires this role, or a higher one, in this scope.
    pub fn needs(&self, role: Role, scope: Scope) -> Result<Grant> {
        let grant = self.grant()?;
        if grant.role < role {
            Err(FORBIDDEN.because(format!("This takes the role {role:?} or a higher one.")))
        } else if !grant.covers(scope) {
            Err(FORBIDDEN.because("The token is for another match or tournament."))
        } else {
            Ok(grant)
        }
    }

    /// Requires the token of one of this tournament's entrants, and says which.
    pub fn needs_entrant(&self, tournament: Uuid) -> Result<(Grant, EntrantId)> {
        let grant = self.grant()?;
        let entrant = grant.entrant.filter(|_| grant.tournament == Some(tournament));
        let advice = "This takes the link of one of this tournament's players.";
        Ok((grant, entrant.ok_or_else(|| FORBIDDEN.because(advice))?))
    }

    /// Requires someone who may open events: a host or the admin.
    pub fn needs_host(&self) -> Result<Grant> {
        self.needs(Role::Host, self.grant()?.scope())
    }

    /// Requires the organiser of a whole tournament, whichever it is.
    pub fn needs_organiser(&self) -> Result<Grant> {
        self.needs(Role::Organiser, Scope { r#match: None, ..self.grant()?.scope() })
    }

    pub fn needs_admin(&self) -> Result<Grant> {
        self.needs(Role::Admin, Scope::default())
    }
}

/// When a match's moves become public. Its result always is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    #[default]
    Live,
    /// Fifteen minutes after each is recorded.
    Delayed,
    /// Once the tournament has ended, or a match outside one.
    AfterEvent,
    Never,
}

/// A token of 256 random bits.
pub fn new_token() -> String {
    token_from(&rand::random::<[u8; 32]>())
}

/// The prefix lets secret scanners recognise a leaked token.
pub fn token_from(secret: &[u8]) -> String {
    format!("mb_{}", URL_SAFE_NO_PAD.encode(secret))
}
