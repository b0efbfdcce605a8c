//! A database for one test, and plain SQL to look behind the service.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use sqlx::postgres::PgRow;
use sqlx::{AssertSqlSafe, Connection, PgConnection, Row, ValueRef};
use tokio::runtime::{Builder, Runtime};

use super::run::postgres_url;

/// Migrated once for the whole run, because copying a database is quicker than migrating one.
static TEMPLATE: LazyLock<Database> = LazyLock::new(|| {
    let template = Database::empty();
    runtime().block_on(async {
        let mut connection = PgConnection::connect(&template.url).await.unwrap();
        matchbook_migrations::MIGRATOR.run(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    });
    template
});

/// A database on the shared server, dropped with this value.
pub struct Database {
    name: String,
    pub url: String,
}

impl Database {
    /// A database without any table.
    pub fn empty() -> Self {
        Self::copy_of("template1")
    }

    /// A database that has had every migration, and that no server has used yet.
    pub fn migrated() -> Self {
        Self::copy_of(&TEMPLATE.name)
    }

    fn copy_of(template: &str) -> Self {
        static CREATED: AtomicU32 = AtomicU32::new(0);
        let name = format!("test_{}", CREATED.fetch_add(1, Ordering::Relaxed));
        let server = postgres_url();
        sql(server, &format!("CREATE DATABASE {name} TEMPLATE {template}")).unwrap();

        let (address, query) = server.split_at(server.find('?').unwrap_or(server.len()));
        let (host, _) = address.rsplit_once('/').expect("the URL names a database");
        Self { url: format!("{host}/{name}{query}"), name }
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let dropped = sql(postgres_url(), &format!("DROP DATABASE {} WITH (FORCE)", self.name));
        assert!(dropped.is_ok() || std::thread::panicking(), "{dropped:?}");
    }
}

/// Holds a lock on a table until it is dropped, which closes its connection.
pub struct Lock {
    _connection: PgConnection,
    _runtime: Runtime,
}

impl Lock {
    pub fn take(url: &str, what: &str) -> Self {
        let runtime = runtime();
        let mut connection = runtime.block_on(PgConnection::connect(url)).unwrap();
        let lock = sqlx::raw_sql(AssertSqlSafe(format!("BEGIN; LOCK {what}")));
        runtime.block_on(lock.execute(&mut connection)).unwrap();
        Self { _connection: connection, _runtime: runtime }
    }
}

fn runtime() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}

/// Runs statements on a new connection. Values read as `psql` prints them: null is empty.
pub fn sql(url: &str, statements: &str) -> Result<Vec<Vec<String>>, String> {
    let rows = runtime().block_on(async {
        let mut connection = PgConnection::connect(url).await?;
        let rows = sqlx::raw_sql(AssertSqlSafe(statements)).fetch_all(&mut connection).await?;
        connection.close().await.map(|()| rows)
    });
    rows.map(|rows| rows.iter().map(as_text).collect()).map_err(|error| error.to_string())
}

fn as_text(row: &PgRow) -> Vec<String> {
    let values = (0..row.len()).map(|column| row.try_get_raw(column).unwrap());
    values.map(|value| if value.is_null() { "" } else { value.as_str().unwrap() }.into()).collect()
}
