// Command openedx is an external grader for Open edX. It pulls submissions from the queue, has a paraphrased
// server assess each, and posts the grade back. It uses the server as any client would.
//
// XQUEUE_USER and XQUEUE_PASSWORD are its account on the queue, and PARAPHRASED_KEY is the server's key, if any.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"
)

const longestWait = time.Minute

func main() {
	address := flag.String("xqueue", "", "the queue's URL, such as https://lms.example/xqueue")
	name := flag.String("queue", "paraphrased", "the problems' queuename")
	server := flag.String("server", "http://localhost:8080", "the paraphrased server's URL")
	poll := flag.Duration("poll", 2*time.Second, "how long to wait when the queue is empty")
	score := flag.String("score", "", "how the queue reads the score of a problem with several points: "+
		"as `points` (xqueue, and edx-submissions up to 4.0.1) or as a share (from 4.0.2)")
	flag.Parse()
	if s := scale(*score); s != "" && s != points && s != share {
		log.Fatal("-score must be points or share")
	}
	q, err := newQueue(*address, *name, os.Getenv("XQUEUE_USER"), os.Getenv("XQUEUE_PASSWORD"))
	if err != nil {
		log.Fatal(err)
	}
	q.scale = scale(*score)
	log.Printf("grading the queue %q; edx-submissions shows a name that no problem uses as an empty queue", *name)
	stopped, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	work(stopped, q, assessor{url: *server, key: os.Getenv("PARAPHRASED_KEY")}, *poll)
}

// work grades until it is stopped. No call is made under that context, so the submission in hand is finished.
func work(stopped context.Context, q *queue, a assessor, poll time.Duration) {
	for backoff := poll; stopped.Err() == nil; {
		wait := time.Duration(0)
		switch err := gradeOne(q, a, poll); {
		case errors.Is(err, errEmpty):
			wait, backoff = poll, poll
		case errors.Is(err, errUngradable):
			log.Print(err)
		case err != nil:
			log.Printf("%v; waiting %v", err, backoff)
			wait, backoff = backoff, min(2*backoff, longestWait)
		default:
			backoff = poll
		}
		select {
		case <-stopped.Done():
		case <-time.After(wait):
		}
	}
}

// gradeOne posts nothing for an answer that it fails to judge. The queue hands that out again later.
func gradeOne(q *queue, a assessor, pause time.Duration) error {
	s, err := q.pull()
	if err != nil {
		return err
	}
	var r result
	if err := retry(pause, func() (err error) { r, err = a.assess(s); return err }); err != nil {
		return err
	}
	return retry(pause, func() error { return q.post(s, q.scale.grade(r, s.worth)) })
}

// retry rides out a restart or a full queue.
func retry(pause time.Duration, call func() error) error {
	const tries = 4
	for try := 1; ; try++ {
		if err := call(); err == nil || errors.Is(err, errUngradable) || try == tries {
			return err
		}
		time.Sleep(time.Duration(try) * pause)
	}
}
