package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// ErrNotFound says that no answer has an ID.
var ErrNotFound = errors.New("there is no such answer")

// Answer is one distinct answer to an exercise.
type Answer struct {
	ID, Exercise string
	// Turns is what was said. Times is how often.
	Turns string
	Times int
	// Standing is how the service last marked it, and Doubt the probability that this is wrong.
	Standing string
	Doubt    float64
	// DisputedAt puts open disputes in order. It is zero if there is none.
	DisputedAt int64
	// Mark is the teacher's, or "".
	Mark string
}

const (
	isDisputed    = "(disputed_at IS NOT NULL AND NOT settled)"
	selectAnswers = "SELECT id, exercise, turns, times, standing, doubt, " +
		"CASE WHEN " + isDisputed + " THEN disputed_at ELSE 0 END, COALESCE(mark, '') FROM answers "
)

func (a *Answer) fields() []any {
	return []any{&a.ID, &a.Exercise, &a.Turns, &a.Times, &a.Standing, &a.Doubt, &a.DisputedAt, &a.Mark}
}

// inOrder returns answers sorted by ID, so that two replicas lock rows in one order, and never wait for each other.
func inOrder(answers []Answer) []Answer {
	return slices.SortedFunc(slices.Values(answers), func(a, b Answer) int { return cmp.Compare(a.ID, b.ID) })
}

// Record adds some answers, whose IDs differ. One that is there already gains only the new Times.
func (s *Store) Record(ctx context.Context, answers []Answer, now time.Time) error {
	const rowsAtOnce = 16
	return s.write(ctx, func(tx *sql.Tx) error {
		statements := map[int]*sql.Stmt{} // They are closed with the transaction.
		for chunk := range slices.Chunk(inOrder(answers), rowsAtOnce) {
			var args []any
			var err error
			for _, a := range chunk {
				args = append(args, a.ID, a.Exercise, a.Turns, len(a.Turns), a.Times, now.UnixMilli(), a.Standing, a.Doubt)
			}
			if statements[len(chunk)] == nil {
				statements[len(chunk)], err = tx.PrepareContext(ctx,
					"INSERT INTO answers (id, exercise, turns, bytes, times, seen_at, standing, doubt) VALUES "+
						placeholders(len(chunk), len(args)/len(chunk))+
						" ON CONFLICT (id) DO UPDATE SET times = answers.times + excluded.times, seen_at = excluded.seen_at")
			}
			if err == nil {
				_, err = statements[len(chunk)].ExecContext(ctx, args...)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// placeholders returns such a text as "($1, $2), ($3, $4)".
func placeholders(rows, columns int) string {
	var all []string
	for row := range rows {
		var names []string
		for column := range columns {
			names = append(names, fmt.Sprintf("$%d", row*columns+column+1))
		}
		all = append(all, "("+strings.Join(names, ", ")+")")
	}
	return strings.Join(all, ", ")
}

// Restand saves the Standing and Doubt of those of some answers that are still there.
func (s *Store) Restand(ctx context.Context, answers []Answer) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		statement, err := tx.PrepareContext(ctx, "UPDATE answers SET standing = $1, doubt = $2 WHERE id = $3")
		for _, a := range inOrder(answers) {
			if err == nil {
				_, err = statement.ExecContext(ctx, a.Standing, a.Doubt, a.ID)
			}
		}
		return err
	})
}

// Answer returns one by its ID, or ErrNotFound.
func (s *Store) Answer(ctx context.Context, id string) (a Answer, err error) {
	err = s.db.QueryRowContext(ctx, selectAnswers+"WHERE id = $1", id).Scan(a.fields()...)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return a, err
}

// Answers returns all those to an exercise, by ID.
func (s *Store) Answers(ctx context.Context, exercise string) ([]Answer, error) {
	answers, err := collect(ctx, s.db, (*Answer).fields, selectAnswers+"WHERE exercise = $1", exercise)
	return inOrder(answers), err
}

// Dispute opens a dispute of an answer's mark, unless one is open. It returns ErrNotFound if there is no such answer.
func (s *Store) Dispute(ctx context.Context, id string, now time.Time) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := changeOne(ctx, tx, "UPDATE answers SET disputed_at = CASE WHEN "+isDisputed+
			" THEN disputed_at ELSE $1 END, settled = FALSE, seen_at = $1 WHERE id = $2", now.UnixMilli(), id)
		return err
	})
}

// changeOne runs a statement that changes one answer, and returns its exercise, or ErrNotFound if it changes none.
func changeOne(ctx context.Context, tx *sql.Tx, statement string, args ...any) (exercise string, err error) {
	if err = tx.QueryRowContext(ctx, statement+" RETURNING exercise", args...).Scan(&exercise); errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return exercise, err
}

// Counts sums up the answers to an exercise.
type Counts struct {
	Exercise string
	// These count distinct answers.
	Answers, Marks, Disputed int
	// Unread counts each time that an unmarked answer was given, and Doubts adds up their doubts.
	Unread int
	Doubts float64
}

// Counts returns those of each exercise that has an answer.
func (s *Store) Counts(ctx context.Context) ([]Counts, error) {
	fields := func(c *Counts) []any {
		return []any{&c.Exercise, &c.Answers, &c.Marks, &c.Disputed, &c.Unread, &c.Doubts}
	}
	return collect(ctx, s.db, fields, `
		SELECT exercise, COUNT(*), COUNT(mark), COUNT(*) FILTER (WHERE `+isDisputed+`),
			COALESCE(SUM(times) FILTER (WHERE mark IS NULL), 0), COALESCE(SUM(times * doubt) FILTER (WHERE mark IS NULL), 0)
		FROM answers GROUP BY exercise`)
}

// Limit bounds the unmarked answers that are kept for one exercise. Those in dispute have as much room again.
type Limit struct{ Answers, Bytes int }

// Trim deletes the unmarked answers to an exercise that are past a limit, those given longest ago first.
func (s *Store) Trim(ctx context.Context, exercise string, limit Limit) (deleted int, err error) {
	var size Limit // Counting costs a tenth of what ranking does.
	err = s.db.QueryRowContext(ctx, "SELECT COUNT(*), COALESCE(SUM(bytes), 0) FROM answers WHERE exercise = $1 AND marked_at IS NULL",
		exercise).Scan(&size.Answers, &size.Bytes)
	if err != nil || size.Answers <= limit.Answers && size.Bytes <= limit.Bytes {
		return 0, err
	}
	return s.deleteUnmarked(ctx, `id IN (
		SELECT id FROM (
			SELECT id, COUNT(*) OVER newer AS place, SUM(bytes) OVER newer AS filled
			FROM answers WHERE exercise = $1 AND mark IS NULL
			WINDOW newer AS (PARTITION BY `+isDisputed+` ORDER BY seen_at DESC, id)
		) AS ranked WHERE place > $2 OR filled > $3)`, exercise, limit.Answers, limit.Bytes)
}

// Expire deletes the unmarked answers that were last given before a time.
func (s *Store) Expire(ctx context.Context, before time.Time) (deleted int, err error) {
	if deleted, err = s.deleteUnmarked(ctx, "seen_at < $1", before.UnixMilli()); deleted > 0 {
		s.emptyJournal(ctx)
	}
	return deleted, err
}

// deleteUnmarked tests for a mark on the very row that it deletes, so it spares one that is being marked meanwhile.
func (s *Store) deleteUnmarked(ctx context.Context, condition string, args ...any) (int, error) {
	var deleted int64
	err := s.write(ctx, func(tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, "DELETE FROM answers WHERE mark IS NULL AND "+condition, args...)
		if err == nil {
			deleted, err = result.RowsAffected()
		}
		return err
	})
	return int(deleted), err
}

// emptyJournal drops SQLite's copies of rows that have been deleted. If it cannot, later writes overwrite them.
func (s *Store) emptyJournal(ctx context.Context) {
	if s.writing != nil {
		_, _ = s.db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	}
}
