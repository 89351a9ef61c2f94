package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

var start = time.Unix(1_800_000_000, 0)

func migrated(t *testing.T, address string) *Store {
	s := testenv.Must(Open(address))
	t.Cleanup(func() { testenv.Check(t, s.Close()) })
	testenv.Must(s.Migrate(t.Context()))
	return s
}

// record adds answers to the exercise x, a second apart. Each has its ID for its text.
func record(t *testing.T, s *Store, ids ...string) {
	for i, id := range ids {
		answer := Answer{ID: id, Exercise: "x", Turns: id, Times: 1, Standing: "{}", Doubt: 0.25}
		testenv.Check(t, s.Record(t.Context(), []Answer{answer}, start.Add(time.Duration(i)*time.Second)))
	}
}

func wantIDs(t *testing.T, s *Store, want string) {
	t.Helper()
	var ids []string
	for _, a := range testenv.Must(s.Answers(t.Context(), "x")) {
		ids = append(ids, a.ID)
	}
	if got := strings.Join(ids, " "); got != want {
		t.Errorf("the store has %q, want %q", got, want)
	}
}

func TestAnswersAreCountedDisputedAndMarked(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, address string) {
		s, ctx := migrated(t, address), t.Context()
		record(t, s, "a", "b", "a", "c")
		testenv.Check(t, s.Dispute(ctx, "b", start), s.Dispute(ctx, "c", start), s.Mark(ctx, "c", "1", true, start))
		want := []Counts{{Exercise: "x", Answers: 3, Marks: 1, Disputed: 1, Unread: 3, Doubts: 0.75}}
		if got := testenv.Must(s.Counts(ctx)); !slices.Equal(got, want) {
			t.Errorf("got %+v", got)
		}
		before := testenv.Must(s.Revisions(ctx))["x"]
		if err := s.Mark(ctx, "c", "0", true, start); !errors.Is(err, ErrMarked) || s.Mark(ctx, "c", "1", true, start) != nil {
			t.Errorf("only another mark may be refused, and got %v", err)
		}
		testenv.Check(t, s.Unmark(ctx, "c", start))
		if c := testenv.Must(s.Answer(ctx, "c")); c.Mark != "" || c.DisputedAt == 0 || testenv.Must(s.Revisions(ctx))["x"] == before {
			t.Errorf("after an undo, got %+v", c)
		}
		for _, err := range []error{s.Mark(ctx, "z", "1", true, start), s.Unmark(ctx, "z", start), s.Dispute(ctx, "z", start), s.Forget(ctx, "z")} {
			if !errors.Is(err, ErrNotFound) {
				t.Errorf("an unknown answer gives %v", err)
			}
		}
	})
}

func TestOnlyUnmarkedAnswersAreTrimmedOrExpire(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, address string) {
		s, ctx := migrated(t, address), t.Context()
		record(t, s, "a", "b", "c", "d", "e", "ffff", "g")
		testenv.Check(t, s.Mark(ctx, "a", "1", false, start), s.Dispute(ctx, "b", start))
		testenv.Must(s.Trim(ctx, "x", Limit{Answers: 4, Bytes: 100}))
		wantIDs(t, s, "a b d e ffff g")
		testenv.Must(s.Trim(ctx, "x", Limit{Answers: 4, Bytes: 5}))
		wantIDs(t, s, "a b ffff g")
		testenv.Must(s.Expire(ctx, start.Add(6*time.Second)))
		wantIDs(t, s, "a g")
	})
}

func TestReplicasMigrateAndWriteAtOnce(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, address string) {
		const replicas, answers = 4, 50
		secrets := make([]string, replicas)
		var all sync.WaitGroup
		for i := range replicas {
			all.Go(func() {
				s := testenv.Must(Open(address))
				defer s.Close()
				var err error
				secrets[i], err = s.Migrate(t.Context())
				var rows []Answer
				for n := range answers {
					rows = append(rows, Answer{ID: fmt.Sprint((n + 7*i) % answers), Exercise: "x", Times: 1})
				}
				if err := errors.Join(err, s.Record(t.Context(), rows, start)); err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
		got := testenv.Must(migrated(t, address).Counts(t.Context()))
		if len(slices.Compact(secrets)) != 1 || len(secrets[0]) < 20 || got[0].Answers != answers || got[0].Unread != replicas*answers {
			t.Errorf("got the secrets %q and %+v", secrets, got)
		}
	})
}

func TestANewerSchemaIsRefusedByName(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, address string) {
		s := migrated(t, address)
		reader := testenv.Must(OpenToRead(t.Context(), address))
		defer reader.Close()
		if err := reader.Record(t.Context(), []Answer{{ID: "a"}}, start); err == nil {
			t.Error("a store that is open to read was written to")
		}
		testenv.Must(s.db.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, TRUE)"))
		_, errMigrate := s.Migrate(t.Context())
		_, errRead := OpenToRead(t.Context(), address)
		for _, err := range []error{errMigrate, errRead} {
			if err == nil || !strings.Contains(err.Error(), "schema version 99, which is newer") {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestTheFileIsPrivateAndKeepsNoTraceOfWhatIsForgotten(t *testing.T) {
	path := testenv.WriteFile(t, "marks.db", "")
	testenv.Check(t, os.Chmod(path, 0o644))
	s := migrated(t, path)
	record(t, s, "my name is Ada", "it evaporates")
	testenv.Check(t, s.Forget(t.Context(), "my name is Ada"))
	var all []byte
	for _, name := range testenv.Must(filepath.Glob(path + "*")) {
		all = append(all, testenv.Must(os.ReadFile(name))...)
		if mode := testenv.Must(os.Stat(name)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has the mode %v", name, mode)
		}
	}
	if bytes.Contains(all, []byte("Ada")) || !bytes.Contains(all, []byte("evaporates")) {
		t.Error("the files should have only the answer that is kept")
	}
}

func TestAnAddressThatIsMistypedIsNotQuotedOrCreated(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, address := range []string{
		"mysql://u:hunter2@h/db", "host=h password=hunter2", "postgres:/u:hunter2@h/db", "u:hunter2@h", " postgres://u:hunter2@h",
		"postgres://u:1/hunter2@h/db", "postgres://u:1?hunter2@h/db", "postgres://u:%zzhunter2@h", "postgres://u:hunter2@h/?sslmode=x",
	} {
		if _, err := Open(address); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gives %v", address, err)
		}
	}
	if _, err := OpenToRead(t.Context(), "missing.db"); err == nil || len(testenv.Must(os.ReadDir("."))) > 0 {
		t.Errorf("got %v, or a file was made", err)
	}
}
