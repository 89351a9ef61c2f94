package admission_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/paraphrased/paraphrased/internal/server/admission"
)

func TestEachLaneHasItsOwnBudgetOfText(t *testing.T) {
	q := admission.NewQueue(1, 100, admission.BulkFrom)
	bulk, _ := q.Admit(5 * admission.BulkFrom)
	var admitted []bool
	for _, text := range []int{admission.BulkFrom, 60, 60, 40, 1} {
		_, ok := q.Admit(text)
		admitted = append(admitted, ok)
	}
	if want := []bool{false, true, false, true, false}; !slices.Equal(admitted, want) {
		t.Errorf("admitted %v, want %v", admitted, want)
	}
	if bulk.Close(); q.Bulk.Used() != 0 || q.Interactive.Used() != 100 {
		t.Errorf("the depths are %d and %d", q.Bulk.Used(), q.Interactive.Used())
	}
}

func TestBulkWorkDoesNotStarveASinglePair(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := admission.NewQueue(1, 100, admission.BulkFrom)
		bulk, _ := q.Admit(admission.BulkFrom)
		single, _ := q.Admit(10)
		done := make(chan string)
		for range 20 {
			go func() { _ = bulk.Run(t.Context(), 10, func(*admission.Seat) { done <- "bulk" }) }()
		}
		synctest.Wait()
		go func() { _ = single.Run(t.Context(), 10, func(*admission.Seat) { done <- "single" }) }()
		synctest.Wait()

		gone, cancel := context.WithCancel(t.Context())
		cancel()
		if err := single.Run(gone, 10, func(*admission.Seat) { t.Error("work ran for a client that had gone") }); !errors.Is(
			err,
			context.Canceled,
		) {
			t.Errorf("got %v, want the context's error", err)
		}
		var order []string
		for range 21 {
			order = append(order, <-done)
		}
		if place := slices.Index(order, "single"); place != 1 {
			t.Errorf("the single pair ran in place %d, want right after the piece in hand", place)
		}
	})
}

func TestBulkRequestsShareTheirLaneTurnAbout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := admission.NewQueue(1, 100, 1<<20)
		done, admitted := make(chan int), 0
		for i := range 20 {
			ticket, ok := q.Admit(100 << 20)
			if !ok {
				break
			}
			admitted++
			go func() {
				for range 2 {
					_ = ticket.Run(t.Context(), 10, func(*admission.Seat) { done <- i })
				}
			}()
			synctest.Wait()
		}
		var order []int
		for range 2 * admitted {
			order = append(order, <-done)
			synctest.Wait()
		}
		if round := []int{0, 1, 2, 3, 4, 5, 6, 7}; !slices.Equal(order, slices.Concat(round, round)) {
			t.Errorf("the order is %v", order)
		}
	})
}

func TestASecondReadingCountsAgainstTheNext(t *testing.T) {
	q := admission.NewQueue(1, 100, admission.BulkFrom)
	ticket, _ := q.Admit(10)
	_ = ticket.Run(t.Context(), 10, func(s *admission.Seat) {
		if !s.Extend(60, 100) || s.Extend(60, 100) || q.Extended() != 60 {
			t.Errorf("the queue has %d more", q.Extended())
		}
	})
	if q.Extended() != 0 {
		t.Errorf("afterwards it has %d more", q.Extended())
	}
}
