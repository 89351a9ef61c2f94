package pipeline

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/paraphrased/paraphrased/internal/base/cache"
)

// learner learns exercises' examples in the background, one exercise at a time on one core, so that no request has
// to wait for a thousand of them to be read. It keeps its lessons apart from the readings, which would crowd them out.
type learner struct {
	lessons *cache.Cache
	// turn is held by the one that is learning.
	turn sync.Mutex
	// jobs has, by lessonKey, a *learning for each lesson that is asked for and not yet made.
	jobs sync.Map
}

// learning is the making of one lesson. Its results are set before done is closed.
type learning struct {
	started time.Time
	done    chan struct{}
	lesson  *lesson
	err     error
}

const (
	// lessonBytes bounds the lessons that are kept. One of 2,000 marks takes about 20 MB.
	lessonBytes = 256 << 20
	// grace is how long after its start callers wait for a lesson, which is enough for one of a few marks.
	grace = 500 * time.Millisecond
)

// lesson returns a Grader's lesson. If that is not ready, it returns one that has only the marks on the very answers.
func (l *learner) lesson(ctx context.Context, g *Grader) (*lesson, error) {
	key := g.lessonKey()
	if known, ok := cache.Find[*lesson](l.lessons, key); ok {
		return known, nil
	}
	found, running := l.jobs.LoadOrStore(key, &learning{started: time.Now(), done: make(chan struct{})})
	job := found.(*learning)
	if !running {
		go l.learn(*g, key, job)
	}
	select {
	case <-job.done:
		return job.lesson, job.err
	case <-time.After(grace - time.Since(job.started)):
		return &lesson{marks: g.written.Marks()}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// learn takes a copy of the Grader, since its caller goes on to change it.
func (l *learner) learn(g Grader, key digest, job *learning) {
	l.turn.Lock()
	defer func() {
		if cause := recover(); cause != nil { // No request is there to catch it.
			job.err = fmt.Errorf("learning from the examples failed: %T", cause)
		}
		l.jobs.Delete(key)
		close(job.done)
		l.turn.Unlock()
	}()
	var bytes int
	if job.lesson, bytes, job.err = g.learnAfresh(context.Background(), inTurn); job.err == nil {
		l.lessons.Put(key, job.lesson, min(bytes, lessonBytes/2))
	}
}

// inTurn is parallel.Try on one core.
func inTurn(n int, read func(int) (*reading, error)) (all []*reading, err error) {
	all = make([]*reading, n)
	for i := 0; i < n && err == nil; i++ {
		all[i], err = read(i)
	}
	return all, err
}
