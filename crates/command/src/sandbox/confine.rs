//! On Linux, uses Landlock to limit the compiler to its own files and one hand-in's. This protects other
//! files even if the guard misses a way to name a file.

use std::path::{Path, PathBuf};
use std::process::Command;

/// Where a compiler finds the system's shared libraries.
#[cfg(target_os = "linux")]
const SYSTEM: [&str; 8] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/dev/urandom",
    "/dev/null",
];

/// Limits `compiler` to these paths. On a kernel without Landlock, the compiler runs unconfined.
#[cfg(target_os = "linux")]
pub fn confine(compiler: &mut Command, readable: &[PathBuf], writable: &Path) -> crate::Result<()> {
    use landlock::{ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, path_beneath_rules};
    use std::os::unix::process::CommandExt;

    let abi = ABI::V3;
    let readable = readable.iter().map(PathBuf::as_path).chain(SYSTEM.map(Path::new));
    let rules = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))
        .and_then(Ruleset::create)
        .and_then(|rules| rules.add_rules(path_beneath_rules(readable, AccessFs::from_read(abi))))
        .and_then(|rules| rules.add_rules(path_beneath_rules([writable], AccessFs::from_all(abi))));
    let mut rules = Some(rules.map_err(|cause| format!("cannot confine the compiler: {cause}"))?);
    // SAFETY: between fork and exec this makes only system calls, and allocates nothing.
    unsafe {
        compiler.pre_exec(move || match rules.take().map(|rules| rules.restrict_self()) {
            Some(Ok(_)) => Ok(()),
            _ => Err(std::io::ErrorKind::PermissionDenied.into()),
        });
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
pub fn confine(_: &mut Command, _: &[PathBuf], _: &Path) -> crate::Result<()> {
    Ok(())
}

#[cfg(target_os = "linux")]
#[test]
fn a_confined_program_reads_only_what_it_is_given() {
    let [given, other] = [1, 2].map(|_| tempfile::tempdir().unwrap());
    let can_read = |folder: &Path| {
        std::fs::write(folder.join("file"), "text").unwrap();
        let mut cat = Command::new("cat");
        confine(cat.arg(folder.join("file")), &["/usr/bin".into(), "/bin".into()], given.path()).unwrap();
        cat.output().unwrap().status.success()
    };
    // SAFETY: with this flag, the call only asks for Landlock's version.
    let has_landlock = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0, 0, 1) } > 0;
    assert!(can_read(given.path()));
    assert_eq!(can_read(other.path()), !has_landlock);
}
