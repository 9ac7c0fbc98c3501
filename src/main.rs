fn main() -> std::process::ExitCode {
    ur::run()
}
