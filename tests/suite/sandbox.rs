//! What confined code cannot do. Each attempt is aimed at the test's own files, listener or child.
#![cfg(target_os = "linux")]

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::support::*;

/// The verdict of a solution that is right only if it succeeds: when free, and when confined.
fn verdicts(folder: &Folder, file: &str, source: &str) -> [String; 2] {
    folder.write(file, source);
    ["--format=json", "--sandbox"].map(|flag| {
        let mut command = folder.command(&["Twice", "--solution", file, "--case=0", flag]);
        let ran = Ran::of(
            command.args((flag == "--sandbox").then_some("--format=json")).env("SECRET", "1"),
        );
        ran.json()["verdict"].as_str().unwrap_or_else(|| panic!("{ran:?}")).to_string()
    })
}

fn python(statements: &str) -> String {
    format!("import os, socket\nclass Twice:\n  def twice(self, n):\n    {statements}\n    return 2 * n")
}

#[test]
fn no_language_can_read_write_connect_or_see_the_environment() {
    let (folder, listener) = (Folder::twice(), TcpListener::bind("127.0.0.1:0").unwrap());
    let secret = format!("{:?}", folder.write("secret.txt", "1").path.join("secret.txt"));
    let port = listener.local_addr().unwrap().port().to_string();
    listener.set_nonblocking(true).unwrap();
    // Each is true where it succeeds.
    let attempts: [(&str, [&str; 4]); 5] = [
        ("rs", [
            "std::fs::read(PATH).is_ok()",
            "std::fs::write(PATH, \"1\").is_ok()",
            "std::net::TcpStream::connect((\"127.0.0.1\", PORT)).is_ok()",
            "std::env::var(\"SECRET\").is_ok()",
        ]),
        ("cpp", [
            "fopen(PATH, \"r\")",
            "fopen(PATH, \"a\")",
            "[] { sockaddr_in to = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}}; return !connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to); }()",
            "getenv(\"SECRET\")",
        ]),
        ("py", ["open(PATH)", "open(PATH, 'a')", "socket.create_connection(('127.0.0.1', PORT))", "'SECRET' in os.environ"]),
        ("java", [
            "new java.io.FileReader(PATH) != null",
            "new java.io.FileWriter(PATH, true) != null",
            "new java.net.Socket(\"127.0.0.1\", PORT) != null",
            "System.getenv(\"SECRET\") != null",
        ]),
        ("cs", [
            "System.IO.File.OpenRead(PATH) != null",
            "System.IO.File.OpenWrite(PATH) != null",
            "new System.Net.Sockets.TcpClient(\"127.0.0.1\", PORT).Connected",
            "System.Environment.GetEnvironmentVariable(\"SECRET\") != null",
        ]),
    ];
    for (language, attempts) in attempts.into_iter().filter(|(language, _)| has(language)) {
        let choices =
            attempts.iter().zip(1..).fold("0".to_string(), |rest, (attempt, n)| match language {
                "rs" => format!("if n == {n} {{ i32::from({attempt}) }} else {{ {rest} }}"),
                "py" => format!("int(bool({attempt})) if n == {n} else {rest}"),
                _ => format!("n == {n} ? ({attempt} ? 1 : 0) : {rest}"),
            });
        let head = match language {
            "cpp" => "#include <arpa/inet.h>\n#include <cstdio>\n#include <cstdlib>\n",
            "py" => "import os, socket\n",
            _ => "",
        };
        let mut source = head.to_string()
            + &twice_in(language, &choices.replace("PATH", &secret).replace("PORT", &port));
        if language == "java" {
            source = source.replace("(int n)", "(int n) throws Exception");
        }
        let file = format!("Twice.{language}");
        folder.write(&file, source).write(
            "tries.txt",
            "0) 1 Returns: 1\n1) 2 Returns: 1\n2) 3 Returns: 1\n3) 4 Returns: 1\n4) 5 Returns: 0",
        );
        for (flags, wanted) in
            [(&[][..], [true; 5]), (&["--sandbox"], [false, false, false, false, true])]
        {
            let mut command = folder.command(&[&file, "--fixtures=tries.txt", "--format=json"]);
            let report = Ran::of(command.args(flags).env("SECRET", "1")).json();
            assert_eq!(
                Vec::from_iter(column(&report, "verdict").iter().map(|it| it == "AC")),
                wanted,
                "{report}"
            );
            assert_eq!(listener.accept().is_ok(), flags.is_empty(), "{language}");
        }
    }
}

#[test]
fn nor_can_it_reach_out_in_other_ways() {
    if !has("py") {
        return;
    }
    let (folder, udp) = (Folder::twice(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let path = |name: &str| format!("{:?}", folder.path.join(name));
    let _sockets = (
        UnixListener::bind(folder.path.join("stream")).unwrap(),
        UnixDatagram::bind(folder.path.join("datagrams")).unwrap(),
    );
    let sleeper = Running::start(folder.command_for("sleep").arg("600").env("SECRET", "1"));
    let (id, cache) = (sleeper.child.id(), cache_folder().join("builds"));
    folder.write("secret.txt", "1");
    for attempt in [
        format!(
            "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))",
            udp.local_addr().unwrap().port()
        ),
        format!("socket.socket(socket.AF_UNIX).connect({})", path("stream")),
        format!("socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {})", path("datagrams")),
        format!("os.kill({id}, 18)"),
        format!("open('/proc/{id}/environ').read()"),
        format!("import resource; resource.prlimit({id}, resource.RLIMIT_CORE, (0, 0))"),
        format!("os.chmod({}, 0o600)", path("secret.txt")),
        format!("os.utime({})", path("secret.txt")),
        format!("os.truncate({}, 0)", path("secret.txt")),
        format!("os.listdir({cache:?})"),
        "import sys; os.close(os.open(sys.path[0], os.O_TMPFILE | os.O_WRONLY))".into(),
    ] {
        assert_eq!(verdicts(&folder, "a.py", &python(&attempt)), ["AC", "RE"], "{attempt}");
    }
    assert_eq!(verdicts(&folder, "a.py", &python("open('own', 'w').write('x')")), ["AC", "AC"]);
}

#[test]
fn a_runaway_is_stopped() {
    if has("cpp") {
        let folder = Folder::twice();
        let source = |body| {
            format!("#include <fcntl.h>\n#include <unistd.h>\nstruct Twice {{ int twice(int n) {{ {body} return 2 * n; }} }};")
        };
        folder
            .write("a.cpp", source("for (int i = 0; i < 60; i++) if (!fork()) break; sleep(100);"));
        folder
            .judge("a.cpp --sandbox --time-limit 50")
            .exits(1)
            .says("started more than 32 processes");
        folder.write("a.cpp", source("pwrite(creat(\"big\", 0600), \"x\", 1, 1 << 30);"));
        folder.judge("a.cpp --sandbox").exits(1).says("wrote a file of more than 256 MB");
    }
}

#[test]
fn the_compiler_reads_the_sources_and_nothing_else() {
    let folder = Folder::twice();
    folder
        .write("secret.txt", "2")
        .write("two.h", "2")
        .write("two.rs", "pub const TWO: i32 = 2;")
        .write("two.py", "TWO = 2");
    let include = |name| twice_in("cpp", &format!("n *\n#include \"{name}\"\n"));
    let table = [
        ("a.rs", twice_in("rs", "n * include!(\"secret.txt\")"), "CE"),
        ("a.rs", format!("mod two;\n{}", twice_in("rs", "n * two::TWO")), "AC"),
        ("a.cpp", include("secret.txt"), "CE"),
        ("a.cpp", include("two.h"), "AC"),
        ("a.py", format!("import two\n{}", twice_in("py", "n * two.TWO")), "AC"),
    ];
    for (file, source, confined) in table.into_iter().filter(|(file, ..)| has(&file[2..])) {
        assert_eq!(verdicts(&folder, file, &source), ["AC", confined], "{source}");
    }
}

#[test]
fn a_collection_a_models_mark_and_the_setting_each_confine() {
    let folder = Folder::twice();
    let source = twice_in(
        "rs",
        &format!(
            "if std::fs::read({:?}).is_ok() {{ 2 * n }} else {{ 0 }}",
            folder.path.join(STATEMENT)
        ),
    );
    folder
        .write("own.rs", &source)
        .write("others/a.rs", &source)
        .write("marked.rs", format!("// model-written\n{source}"));
    folder.write("problems/judge.toml", "collections = ['others']").judge("own.rs").exits(0);
    folder.judge("others/a.rs").exits(1);
    folder.judge("marked.rs").exits(1);
    folder.judge("debug others/a.rs --case 0 --keep out").exits(2).says("runs only confined");
    folder.write("problems/judge.toml", "sandbox = true").judge("own.rs").exits(1);
}

#[test]
fn where_the_system_cannot_confine_such_code_waits_for_the_users_word() {
    // This thread and its children then find a kernel without Landlock.
    let (missing, lacks) = (
        [(libc::SYS_landlock_create_ruleset, Vec::new())],
        SeccompAction::Errno(libc::ENOSYS as u32),
    );
    let filter = SeccompFilter::new(
        missing.into(),
        SeccompAction::Allow,
        lacks,
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    let without_landlock = move || {
        seccompiler::apply_filter(&filter).unwrap();
        let folder = Folder::small_twice("2 * n + i32::from(n == 7)");
        folder
            .write("others/twice.rs", twice_in("rs", "n + n"))
            .write("problems/judge.toml", "collections = ['others']");
        folder.judge("others/twice.rs").exits(2).says("allow_unconfined = true");
        folder.judge("systest Twice --time 600 --seed 1").exits(0).says("allow_unconfined = true");
        folder.write("problems/judge.toml", "collections = ['others']\nallow_unconfined = true");
        assert_eq!(gist(&folder.systest()), "UNCHECKED [7] doubtful");
    };
    std::thread::spawn(without_landlock).join().unwrap();
}
