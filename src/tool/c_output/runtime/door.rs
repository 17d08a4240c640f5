/// Follows the bundle, whose `main` is private. It is valid in every edition.
pub mod onefile_door {
    use std::io::{stderr, Write};
    use std::process::{ExitCode, Termination};

    pub fn main() -> ExitCode {
        Returned(super::main()).report()
    }

    struct Returned<T>(T);

    // Where this method applies, it wins over the trait's.
    impl<T: Termination, E> Returned<Result<T, E>> {
        /// An error gets a fixed line, since its `Debug` code would double most files.
        fn report(self) -> ExitCode {
            match self.0 {
                Ok(value) => value.report(),
                Err(_) => {
                    let _ = stderr().write_all(b"Error (run the Rust build to see which)\n");
                    ExitCode::FAILURE
                }
            }
        }
    }

    impl<T: Termination> Termination for Returned<T> {
        fn report(self) -> ExitCode {
            self.0.report()
        }
    }
}
