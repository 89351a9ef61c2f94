// Package store keeps students' answers and teachers' marks, in SQLite or in PostgreSQL. One set of queries serves
// both. It knows nothing of HTTP or of judging, so what it holds of an answer or a mark is JSON that it does not read.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
	_ "modernc.org/sqlite" // This registers the driver, which needs no cgo.
)

//go:embed migrations/*.sql
var migrations embed.FS

// Store is safe for concurrent use.
type Store struct {
	db *sql.DB
	// writing is nil for PostgreSQL. SQLite has one writer at a time, and those of this process queue here, in order.
	writing chan struct{}
}

// Open returns the store at an address, which is a postgres:// URL or the path of a file. It creates a file that is
// missing, and makes it private to its owner. Call Migrate before anything else. No error quotes a URL.
func Open(address string) (*Store, error) { return open(address, false) }

// OpenToRead is Open for a store that exists, and that servers may be using. It changes nothing, not even the schema.
func OpenToRead(ctx context.Context, address string) (*Store, error) {
	s, err := open(address, true)
	if err != nil {
		return nil, err
	}
	var version int64
	if err = s.db.QueryRowContext(ctx, "SELECT MAX(version_id) FROM "+goose.DefaultTablename).Scan(&version); err != nil {
		err = fmt.Errorf("it cannot be read as a store: %w", err)
	}
	if err := errors.Join(err, checkVersion(version)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

var (
	postgresURL = regexp.MustCompile(`^postgres(ql)?://`)
	// otherAddress matches what was not meant for a file's name, and may hold a password.
	otherAddress = regexp.MustCompile(`(?i):/{2}|^\s*postgres(ql)?:|\b(password|host|dbname)\s*=|:[^/\\]*@`)
	// strayPassword matches a URL whose password has an unescaped sign, and would be taken for a host or a database.
	strayPassword = regexp.MustCompile(`^[^/]*//[^/?#]*([/#][^?]*@|\?[^=]*@)`)
)

func open(address string, readOnly bool) (*Store, error) {
	switch {
	case postgresURL.MatchString(address):
		return openPostgres(address, readOnly)
	case otherAddress.MatchString(address):
		return nil, errors.New("the address must be a file, or a URL that starts with postgres://")
	}
	return openSQLite(address, readOnly)
}

func openPostgres(address string, readOnly bool) (*Store, error) {
	const connections = 6
	config, err := pgx.ParseConfig(address)
	if err != nil || strayPassword.MatchString(address) { // The error may quote the password.
		return nil, errors.New("the URL must be as postgres://USER:PASSWORD@HOST:5432/DATABASE?sslmode=require, " +
			"with any sign in the password percent-encoded, and any file that it names must be there")
	}
	if readOnly {
		config.RuntimeParams["default_transaction_read_only"] = "on"
	}
	s := &Store{db: stdlib.OpenDB(*config)}
	s.db.SetMaxOpenConns(connections)
	s.db.SetMaxIdleConns(connections)
	return s, nil
}

func openSQLite(path string, readOnly bool) (*Store, error) {
	const connections = 4
	// With secure_delete, the text of an answer that is deleted does not linger in the file.
	settings := "_pragma=busy_timeout(3000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&" +
		"_pragma=secure_delete(ON)&_pragma=temp_store(MEMORY)&_txlock=immediate"
	path, err := filepath.Abs(path)
	if err == nil && readOnly {
		settings = "mode=ro&_pragma=busy_timeout(3000)"
		_, err = os.Stat(path)
	} else if err == nil {
		err = makePrivate(path)
	}
	if err != nil {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings}
	db, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &Store{db: db, writing: make(chan struct{}, 1)}, nil
}

// makePrivate creates a file, or else takes away others' rights to it. SQLite gives its journals the same rights.
func makePrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		return file.Close()
	}
	info, errStat := os.Stat(path)
	switch {
	case errStat != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file", path)
	case info.Mode().Perm()&0o077 != 0:
		return os.Chmod(path, 0o600)
	}
	return nil
}

// Close waits for the queries that are under way.
func (s *Store) Close() error { return s.db.Close() }

// Ping returns an error if the database does not answer.
func (s *Store) Ping(ctx context.Context) error {
	if s.writing != nil {
		return nil // A file is first opened by Migrate, which allows for another process that does the same.
	}
	return s.db.PingContext(ctx)
}

// IsUnreachable reports whether an error says only that the database is not there just now, so that no setting need
// be wrong.
func IsUnreachable(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return strings.HasPrefix(refusal.Code, "57") || strings.HasPrefix(refusal.Code, "53") // It is starting, stopping or full.
	}
	_, network := errors.AsType[net.Error](err)
	return network
}

// latestVersion is the number of the last migration.
func latestVersion() int64 {
	entries, _ := migrations.ReadDir("migrations") // The compiler has checked that it is there.
	return int64(len(entries))
}

func checkVersion(version int64) error {
	if version > latestVersion() {
		return fmt.Errorf("it has schema version %d, which is newer than this program's version %d; "+
			"run a newer release, or restore a backup", version, latestVersion())
	}
	return nil
}

// Migrate brings the schema up to date, and returns the store's secret. Several replicas may call it at once.
func (s *Store) Migrate(ctx context.Context) (secret string, err error) {
	scripts, _ := fs.Sub(migrations, "migrations") // The name is a valid one.
	dialect, options := goose.DialectSQLite3, []goose.ProviderOption{goose.WithDisableGlobalRegistry(true)}
	if s.writing == nil {
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
		if err != nil {
			return "", err
		}
		dialect, options = goose.DialectPostgres, append(options, goose.WithSessionLocker(locker))
	}
	provider, err := goose.NewProvider(dialect, s.db, scripts, options...)
	if err != nil {
		return "", err
	}
	// Each migration is a transaction. Of two processes that race on one file, the loser finds it done on its next try.
	const tries, pause = 4, 100 * time.Millisecond
	for try := 1; ; try++ {
		if err = upgrade(ctx, provider); err == nil {
			break
		} else if try == tries || IsUnreachable(err) || ctx.Err() != nil {
			return "", err
		}
		time.Sleep(pause)
	}
	// The secret is read first, so that a store which is full can still be read.
	const query = "SELECT value FROM secret"
	if err = s.db.QueryRowContext(ctx, query).Scan(&secret); !errors.Is(err, sql.ErrNoRows) {
		return secret, err
	}
	if _, err := s.db.ExecContext(ctx, "INSERT INTO secret VALUES (1, $1) ON CONFLICT DO NOTHING", rand.Text()); err != nil {
		return "", err
	}
	err = s.db.QueryRowContext(ctx, query).Scan(&secret)
	return secret, err
}

func upgrade(ctx context.Context, provider *goose.Provider) error {
	version, err := provider.GetDBVersion(ctx)
	if err == nil {
		err = checkVersion(version)
	}
	if err == nil {
		_, err = provider.Up(ctx)
	}
	return err
}

// write runs some statements as one transaction, which is on disk by the time that it returns.
func (s *Store) write(ctx context.Context, statements func(*sql.Tx) error) error {
	if s.writing != nil {
		select {
		case s.writing <- struct{}{}:
			defer func() { <-s.writing }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It does nothing after a commit, and otherwise there is an error already.
	if s.writing == nil {
		// A database may have been set to answer before it has written.
		const durably = "SELECT set_config('synchronous_commit', 'on', TRUE) WHERE current_setting('synchronous_commit') = 'off'"
		if _, err := tx.ExecContext(ctx, durably); err != nil {
			return err
		}
	}
	if err := statements(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// collect runs a query, and returns an item for each row. Fields returns where an item keeps the row's columns.
func collect[T any](ctx context.Context, db *sql.DB, fields func(*T) []any, query string, args ...any) (items []T, err error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var item T
		if err := rows.Scan(fields(&item)...); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}
