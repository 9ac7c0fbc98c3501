//! The game for browsers, as `ur serve --web` serves it.

use super::server::Server;
use crate::Shell;

#[test]
fn a_server_gives_the_files_of_its_web_folder_and_nothing_outside_it() {
    let shell = Shell::new();
    shell.write("web/index.html", "the game");
    shell.write("web/v-1/main.js", "its code");
    shell.write("web/healthz", "a route comes first");
    shell.write("secret", "not for anyone");
    let server = Server::start(&format!("--web {}", shell.path("web").display()));
    for (path, body) in
        [("/?room=ABCD", "the game"), ("/v-1/main.js", "its code"), ("/healthz", "ok\n")]
    {
        assert_eq!(server.request(path, ""), (200, body.into()));
    }
    for path in ["/../secret", "/%2e%2e/secret", "/v-1/..%2f..%2fsecret", "/api/nothing"] {
        let (status, body) = server.request(path, "");
        assert!(
            status == 404 && body.contains("there is no such route"),
            "{path}: {status} {body}"
        );
    }
    shell.fails("serve --listen 127.0.0.1:0 --web web/v-1", 2, "has no index.html");
}
