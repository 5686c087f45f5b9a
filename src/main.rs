//! The `gomaze` program.

fn main() -> std::process::ExitCode {
    gomaze::run_program()
}
