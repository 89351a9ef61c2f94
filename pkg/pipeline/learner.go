package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/cache"
)

// learner learns exercises' examples in the background, one exercise at a time on one core, so that no request has
// to wait for a thousand of them to be read. It keeps its lessons apart from the readings, which would crowd them out.
type learner struct {
	// lessons has the latest lesson on each subject.
	lessons *cache.Cache
	// turn is held by the one that is learning.
	turn sync.Mutex

	mu sync.Mutex
	// jobs has, by subject, the newest lesson that is asked for and not yet made.
	jobs map[digest]*learning
}

// learning is the making of one lesson. Its results are set before done is closed.
type learning struct {
	key     digest
	started time.Time
	done    chan struct{}
	// lesson stays nil if newer marks came before the job had its turn.
	lesson *lesson
	err    error
}

const (
	// lessonBytes bounds the lessons that are kept. One of 2,000 marks takes about 20 MB.
	lessonBytes = 256 << 20
	// grace is how long after its start callers wait for a lesson, which is enough for one of a few marks. A student
	// who can have the lesson before it waits only for shortGrace.
	grace, shortGrace = 500 * time.Millisecond, 100 * time.Millisecond
)

// subject is the same for two Graders if a lesson of one can stand in for that of the other: they have one named
// exercise, and differ at most in its marks.
func (g *Grader) subject() digest {
	if g.accepted.name == "" {
		return g.lessonKey()
	}
	return digestOf(g.accepted.name, string(g.key[:]), g.written.Worth(), g.written.Step)
}

// lesson returns a Grader's lesson. If that is not ready, it returns the latest on the same subject, or else nil.
func (l *learner) lesson(ctx context.Context, g *Grader) (*lesson, error) {
	subject, key, wait := g.subject(), g.lessonKey(), grace
	l.mu.Lock()
	latest, _ := cache.Find[*lesson](l.lessons, subject)
	job := l.jobs[subject]
	if latest != nil && latest.key == key {
		l.mu.Unlock()
		return latest, nil
	}
	if job == nil || job.key != key {
		job = &learning{key: key, started: time.Now(), done: make(chan struct{})}
		l.jobs[subject] = job
		go l.learn(*g, subject, job)
	}
	l.mu.Unlock()
	if latest != nil && !g.options.Reviewing {
		wait = shortGrace
	}
	select {
	case <-job.done:
		return cmp.Or(job.lesson, latest), job.err
	case <-time.After(wait - time.Since(job.started)):
		return latest, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// learn takes a copy of the Grader, since its caller goes on to change it.
func (l *learner) learn(g Grader, subject digest, job *learning) {
	l.turn.Lock()
	defer l.turn.Unlock()
	defer close(job.done)
	l.mu.Lock()
	superseded := l.jobs[subject] != job
	l.mu.Unlock()
	if superseded {
		return
	}
	var bytes int
	defer func() {
		if cause := recover(); cause != nil { // No request is there to catch it.
			job.err = fmt.Errorf("learning from the examples failed: %T", cause)
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		if job.err == nil {
			l.lessons.Put(subject, job.lesson, min(bytes, lessonBytes/2))
		}
		if l.jobs[subject] == job {
			delete(l.jobs, subject)
		}
	}()
	job.lesson, bytes, job.err = g.learnAfresh(context.Background(), inTurn)
}

// inTurn is parallel.Try on one core.
func inTurn(n int, read func(int) (*reading, error)) (all []*reading, err error) {
	all = make([]*reading, n)
	for i := 0; i < n && err == nil; i++ {
		all[i], err = read(i)
	}
	return all, err
}
