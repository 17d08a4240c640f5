//! What a submission may ask of the judge's C library.
//!
//! Each name links with glibc 2.12, libm and libgcc alone. The runtime stands in for a few newer
//! ones. Nothing here starts a thread or a process, maps memory or opens a socket.

use std::collections::BTreeSet;

const LIBC: &str = "
    __cxa_atexit __errno_location __xpg_strerror_r _exit abort bcmp calloc close exit
    fcntl free fstat64 getenv getpid isatty lseek64 malloc memchr memcmp memcpy memmove memrchr
    memset munmap nanosleep open64 pause poll posix_memalign read readv realloc sched_yield
    sigaltstack signal sprintf stat64 strlen strtod strtof syscall sysconf write writev";

/// Each of these also has a form for `f32`, which ends in `f`.
const LIBM: &str = "
    acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh exp exp10 exp2 expm1 fdim floor fma
    fmax fmin fmod hypot ldexp log log10 log1p log2 nearbyint pow rint round sin sincos sinh sqrt
    tan tanh trunc";

/// Arithmetic on 128 bits, `powi`, and the unwinder.
const LIBGCC: &str = "
    __divti3 __fixdfti __fixsfti __fixunsdfti __fixunssfti __floattidf __floattisf __floatuntidf
    __floatuntisf __modti3 __powidf2 __powisf2 __udivti3 __umodti3 __register_frame
    _Unwind_DeleteException _Unwind_GetDataRelBase _Unwind_GetIPInfo _Unwind_GetLanguageSpecificData
    _Unwind_GetRegionStart _Unwind_GetTextRelBase _Unwind_RaiseException _Unwind_Resume
    _Unwind_SetGR _Unwind_SetIP";

/// What a refusal names if the program starts a real thread.
pub const THREAD_START: &str = "pthread_create";

pub fn is_variable(name: &str) -> bool {
    name == "environ"
}

pub fn is_function(name: &str) -> bool {
    let is_in = |list: &str, name: &str| list.split_whitespace().any(|known| known == name);
    [LIBC, LIBM, LIBGCC].iter().any(|list| is_in(list, name))
        || name.strip_suffix('f').is_some_and(|stem| is_in(LIBM, stem))
}

/// Says what is wrong with needing these.
pub fn refusal(names: &BTreeSet<&str>) -> String {
    let reason = if names.contains("fork") || names.contains("execvp") {
        "it starts a process, which judges forbid"
    } else if names.contains(THREAD_START) {
        "it starts a thread that may run beside another, and a judge's C line does not link the \
         thread library; for a larger stack, `join` the thread right after `spawn`"
    } else {
        "it needs functions that are too new for a judge's C library, or not for submissions"
    };
    let names: Vec<&str> = names.iter().copied().collect();
    format!("{reason}: {}", names.join(", "))
}

#[cfg(all(test, target_arch = "x86_64", target_os = "linux"))]
mod tests {
    use std::process::Command;
    use std::{env, fs};

    use super::{refusal, LIBC, LIBGCC, LIBM};
    use crate::project::rustc::Scratch;

    /// The old compiler brings its own glibc 2.12, so with it this proves the list's claim.
    #[test]
    fn every_allowed_name_links() {
        let narrow = LIBM.split_whitespace().map(|name| format!(" {name}f"));
        let names = [LIBC, LIBM, LIBGCC, &narrow.collect::<String>()].concat();
        let names: Vec<&str> = names.split_whitespace().collect();
        let program = format!(".data\n.globl main\nmain: .quad {}\n", names.join(","));
        let folder = Scratch::new().unwrap();
        fs::write(folder.path.join("all.s"), program).unwrap();
        let mut gcc = Command::new(env::var_os("ONEFILE_OLD_GCC").unwrap_or("gcc".into()));
        gcc.current_dir(&folder.path).args(["all.s", "-lm"]);
        let output = gcc.output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{errors}");
    }

    #[test]
    fn refusal_gives_the_likely_cause_and_every_name() {
        let thread = refusal(&["pthread_join", "pthread_create"].into());
        assert!(thread.starts_with("it starts a thread"), "{thread}");
        assert!(thread.ends_with(": pthread_create, pthread_join"));
        assert!(refusal(&["fork"].into()).starts_with("it starts a process"));
    }
}
