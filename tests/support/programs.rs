//! The checkers, generators and references, as modules whose logic a test can call.
//!
//! They are no targets of Cargo's, so this is also where Clippy and editors find them all.

pub use self::judge::*;

#[path = "../../judge"]
mod judge {
    pub mod anypush {
        pub mod checker;
        pub mod generator;
        pub mod reference;
    }
    pub mod pushbox {
        pub mod checker;
        pub mod generator;
        pub mod reference;
    }
    pub mod support;
    pub mod timus1589 {
        pub mod checker;
        // With a path it finds its modules beside it, as it does when it is a program.
        #[path = "generator.rs"]
        pub mod generator;
        pub mod reference;
    }
    pub mod uva589 {
        #[path = "checker.rs"]
        pub mod checker;
        pub mod generator;
    }
    pub mod uva816 {
        pub mod generator;
        pub mod reference;
    }
}
