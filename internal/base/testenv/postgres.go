package testenv

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// PostgresPassword is that of every Postgres.
const PostgresPassword = "tremendously-secret"

// Postgres is a real PostgreSQL server on loopback, which lasts as long as its test.
type Postgres struct {
	// URL names its one database, with the password.
	URL string

	t             testing.TB
	programs, dir string
	port          int
}

// StartPostgres makes and starts a server. Its programs are looked for on the PATH, and then where Debian puts them.
func StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	initdb := "initdb"
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(debian) > 0 {
		initdb = debian[len(debian)-1]
	}
	p := &Postgres{t: t, programs: filepath.Dir(Must(filepath.EvalSymlinks(Tool(t, initdb))))}
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))
	p.port, p.dir = listener.Addr().(*net.TCPAddr).Port, Must(os.MkdirTemp("", "postgres"))
	p.URL = fmt.Sprintf("postgres://tutor:%s@127.0.0.1:%d/postgres?sslmode=disable", PostgresPassword, p.port)
	t.Cleanup(func() {
		_ = p.command("pg_ctl", "stop", "--mode=immediate").Run() // It may have been stopped already.
		Check(t, os.RemoveAll(p.dir))
	})
	Check(t, listener.Close(), os.WriteFile(filepath.Join(p.dir, "password"), []byte(PostgresPassword), 0o600))
	if os.Geteuid() == 0 {
		Check(t, exec.Command("chown", "-R", "nobody", p.dir).Run())
	}
	p.run("initdb", "--username=tutor", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-sync")
	p.Start()
	return p
}

// command runs as nobody in place of root, whom PostgreSQL refuses.
func (p *Postgres) command(program string, args ...string) *exec.Cmd {
	line := append([]string{filepath.Join(p.programs, program), "--pgdata=data"}, args...)
	if os.Geteuid() == 0 {
		line = append(strings.Fields("setpriv --reuid=nobody --regid=nogroup --clear-groups"), line...)
	}
	command := exec.Command(line[0], line[1:]...)
	command.Dir = p.dir
	return command
}

func (p *Postgres) run(program string, args ...string) {
	p.t.Helper()
	if output, err := p.command(program, args...).CombinedOutput(); err != nil {
		p.t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

// Start returns once the server has its port, and takes connections.
func (p *Postgres) Start() {
	options := fmt.Sprintf("--options=-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories=''", p.port)
	p.run("pg_ctl", "start", "--wait", "--log=log", options)
}

// Crash stops the server with no checkpoint, so that it has to recover when it is next started.
func (p *Postgres) Crash() { p.run("pg_ctl", "stop", "--wait", "--mode=immediate") }

// EachStore runs a test with the address of an empty store of each kind.
func EachStore(t *testing.T, test func(t *testing.T, address string)) {
	t.Run("SQLite", func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "marks ?#%.db")) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, StartPostgres(t).URL) })
}
