# One member of the drill's cluster. cluster.py fills in the placeholders.
scope: matchbook
name: $name
restapi:
  listen: 127.0.0.1:$api_port
  connect_address: 127.0.0.1:$api_port
etcd3:
  host: 127.0.0.1:$etcd_port
bootstrap:
  dcs:
    ttl: 20
    loop_wait: 2
    retry_timeout: 8
    # Only the synchronous standby may be promoted, and with none, commits wait.
    synchronous_mode: true
    synchronous_mode_strict: true
    postgresql:
      use_pg_rewind: true
      parameters:
        synchronous_commit: "on"
        # The details of an error quote rows, and a player's name must stay erasable.
        log_error_verbosity: terse
  initdb:
    - encoding: UTF8
    - locale: C
    - data-checksums
postgresql:
  listen: 127.0.0.1:$port
  connect_address: 127.0.0.1:$port
  data_dir: $folder/data
  bin_dir: $programs
  pgpass: $folder/pgpass
  parameters:
    unix_socket_directories: ""
  pg_hba:
    - host all all 127.0.0.1/32 scram-sha-256
    - host replication replicator 127.0.0.1/32 scram-sha-256
  authentication:
    superuser: {username: postgres, password: "$password"}
    replication: {username: replicator, password: "$password"}
watchdog:
  mode: "off"
