package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"
)

// ErrMarked says that an answer has another mark than the caller supposed.
var ErrMarked = errors.New("the answer has another mark already")

// Mark gives an answer a mark, and settles any dispute. With onlyFirst, it returns ErrMarked rather than replace a
// different one.
func (s *Store) Mark(ctx context.Context, id, mark string, onlyFirst bool, now time.Time) error {
	err := s.revise(ctx, "UPDATE answers SET mark = $1, marked_at = $2, settled = TRUE "+
		"WHERE id = $3 AND (NOT $4 OR mark IS NULL OR mark = $1)", mark, now.UnixMilli(), id, onlyFirst)
	if errors.Is(err, ErrNotFound) {
		if _, err = s.Answer(ctx, id); err == nil {
			return ErrMarked
		}
	}
	return err
}

// Unmark takes away an answer's mark, if it has one. A dispute that the mark settled is open again.
func (s *Store) Unmark(ctx context.Context, id string, now time.Time) error {
	return s.revise(ctx, "UPDATE answers SET mark = NULL, marked_at = NULL, settled = FALSE, seen_at = $1 WHERE id = $2",
		now.UnixMilli(), id)
}

// Forget deletes an answer, and its mark.
func (s *Store) Forget(ctx context.Context, id string) error {
	err := s.revise(ctx, "DELETE FROM answers WHERE id = $1", id)
	if err == nil {
		s.emptyJournal(ctx)
	}
	return err
}

// revise runs a statement that changes one answer's mark, and gives its exercise a new revision.
func (s *Store) revise(ctx context.Context, statement string, args ...any) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		exercise, err := changeOne(ctx, tx, statement, args...)
		if err != nil {
			return err
		}
		return newRevision(ctx, tx, exercise)
	})
}

// newRevision draws one at random, since a count could come round again after a backup is restored.
func newRevision(ctx context.Context, tx *sql.Tx, exercise string) error {
	_, err := tx.ExecContext(ctx, "INSERT INTO revisions VALUES ($1, $2) "+
		"ON CONFLICT (exercise) DO UPDATE SET revision = excluded.revision", exercise, rand.Text())
	return err
}

// Rewrite changes the marks of some answers to one exercise, all or none. Marks has the new one for each ID. An answer
// whose mark is no longer the one in old is left alone.
func (s *Store) Rewrite(ctx context.Context, exercise string, old []Answer, marks map[string]string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		for _, a := range inOrder(old) {
			_, err := tx.ExecContext(ctx, "UPDATE answers SET mark = $1 WHERE id = $2 AND mark = $3", marks[a.ID], a.ID, a.Mark)
			if err != nil {
				return err
			}
		}
		return newRevision(ctx, tx, exercise)
	})
}

// Revisions returns, for each exercise that has ever had a mark, a text that changes whenever its marks do.
func (s *Store) Revisions(ctx context.Context) (map[string]string, error) {
	rows, err := collect(ctx, s.db, func(row *[2]string) []any { return []any{&row[0], &row[1]} },
		"SELECT exercise, revision FROM revisions")
	revisions := make(map[string]string, len(rows))
	for _, row := range rows {
		revisions[row[0]] = row[1]
	}
	return revisions, err
}

// Marked returns the answers to an exercise that have a mark, in the order in which they were marked.
func (s *Store) Marked(ctx context.Context, exercise string) ([]Answer, error) {
	return collect(ctx, s.db, (*Answer).fields,
		selectAnswers+"WHERE exercise = $1 AND marked_at IS NOT NULL ORDER BY marked_at, id", exercise)
}
