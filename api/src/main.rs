fn main() -> std::process::ExitCode {
    matchbook::run()
}
