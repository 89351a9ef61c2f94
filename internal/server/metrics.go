package server

import (
	"net/http"
	"runtime"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/paraphrased/paraphrased/internal/base/version"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/llm"
	"github.com/paraphrased/paraphrased/internal/server/admission"
	"github.com/paraphrased/paraphrased/internal/server/desk"
	"github.com/paraphrased/paraphrased/pkg/exercise"
	"github.com/paraphrased/paraphrased/pkg/pipeline"
)

const metricPrefix = "paraphrased_"

// Metrics are a server's. No label holds a value that a caller chooses freely.
type Metrics struct {
	registry *prometheus.Registry
	factory  promauto.Factory

	verdicts, assessments, categories, disagreements *prometheus.CounterVec
	conflicts, notices, uncertain                    *prometheus.CounterVec
	doubts, llmCalls, llmTokens, llmVerdicts         *prometheus.CounterVec
	llmSeconds                                       prometheus.Observer
	requests, itemErrors, storedAnswers              *prometheus.CounterVec
	scores, durations, stages                        *prometheus.HistogramVec
	panics, items, lostLines, marks                  prometheus.Counter
	reloadOK                                         prometheus.Gauge
	models                                           *prometheus.GaugeVec
}

// NewMetrics returns metrics in a registry of their own.
func NewMetrics() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(prometheus.WrapRegistererWithPrefix(metricPrefix, registry))
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	histogram := func(name, help string, buckets []float64, labels ...string) *prometheus.HistogramVec {
		return factory.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, labels)
	}
	gauge := func(name, help string, labels ...string) *prometheus.GaugeVec {
		return factory.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, labels)
	}
	seconds := []float64{.0001, .00025, .0005, .001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10}
	return &Metrics{
		registry: registry, factory: factory,
		verdicts:    counter("verdicts_total", "Pairs scored, by each method's verdict.", "profile", "method", "verdict"),
		assessments: counter("assessments_total", "Answers assessed, by verdict.", "profile", "verdict"),
		categories: counter(
			"pas_categories_total",
			"Pairs scored, by the category of the PAS method.",
			"profile",
			"category",
		),
		disagreements: counter("disagreements_total", "Pairs on which the two published methods disagree.", "profile"),
		conflicts:     counter("conflicts_total", "Conflicts reported.", "profile", "kind"),
		notices:       counter("notices_total", "Notices given.", "profile", "code"),
		uncertain:     counter("uncertain_total", "Verdicts marked uncertain.", "profile", "task"),
		doubts:        counter("doubts_total", "Verdicts that were left in doubt for each reason.", "reason"),
		llmCalls:      counter("llm_calls_total", "Questions for the language model, by what became of them.", "outcome"),
		llmTokens:     counter("llm_tokens_total", "Tokens that the language model has reported.", "kind"),
		llmVerdicts: counter(
			"llm_verdicts_total",
			"Verdicts that the language model gave, by whether they overturned ours.",
			"task",
			"overturned",
		),
		llmSeconds: histogram(
			"llm_call_duration_seconds",
			"Time of a call to the language model.",
			[]float64{.1, .25, .5, 1, 2, 4, 8, 16, 32, 64},
		).WithLabelValues(),
		requests:      counter("http_requests_total", "Requests, by route pattern and status.", "route", "status"),
		itemErrors:    counter("batch_item_errors_total", "Items of a batch that failed alone.", "code"),
		items:         counter("batch_items_total", "Items of batches, whether or not they failed.").WithLabelValues(),
		storedAnswers: counter("store_answers_total", "Answers to record, by whether the store could take them.", "outcome"),
		marks:         counter("store_marks_total", "Marks that teachers have given.").WithLabelValues(),
		lostLines:     counter("log_lines_lost_total", "Lines that the log could not take.").WithLabelValues(),
		reloadOK: gauge(
			"reload_ok",
			"0 if the profiles, exercises or keys have changed and could not be loaded.",
		).WithLabelValues(),
		models:    gauge("model_info", "Always 1.", "profile", "version"),
		panics:    counter("panics_total", "Panics that were caught.").WithLabelValues(),
		scores:    histogram("score", "Scores of pairs.", []float64{.1, .2, .3, .4, .5, .6, .7, .8, .9, 1}, "profile", "method"),
		durations: histogram("http_request_duration_seconds", "Time to answer a request.", seconds, "route", "status"),
		stages:    histogram("stage_duration_seconds", "Time spent in each stage of one pair or answer.", seconds, "stage"),
	}
}

func (m *Metrics) describeQueue(queue *admission.Queue, workers int) {
	gauge := func(name, help string, labels prometheus.Labels, value func() int) {
		m.factory.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: labels},
			func() float64 { return float64(value()) })
	}
	one := func() int { return 1 }
	gauge("build_info", "Always 1.", prometheus.Labels{"version": version.String(), "go": runtime.Version()}, one)
	gauge("workers", "Pieces of work that can run at once.", nil, func() int { return workers })
	gauge("queue_extended_bytes", "Second readings that are under way, in bytes of prose that cost as much.", nil,
		queue.Extended)
	for name, lane := range map[string]*admission.Budget{"interactive": &queue.Interactive, "bulk": &queue.Bulk} {
		gauge("queue_depth_bytes", "Work that is waiting or under way, in bytes of prose that cost as much.",
			prometheus.Labels{"lane": name}, lane.Used)
		gauge("queue_capacity_bytes", "The depth past which requests are refused.", prometheus.Labels{"lane": name},
			func() int { return lane.Limit })
	}
	m.itemErrors.WithLabelValues(string(timeout))
}

// describeStore adds the metrics of a server's store, if it has one.
func (m *Metrics) describeStore(d *desk.Desk) {
	if d == nil {
		return
	}
	m.factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "store_up", Help: "0 while the store is slow, full or down."}, func() float64 {
		if d.Up() {
			return 1
		}
		return 0
	})
	m.storedAnswers.WithLabelValues("recorded")
	m.storedAnswers.WithLabelValues("skipped")
}

// describeProfiles also starts their counters at 0, so that a rate over them sees their first increase.
func (m *Metrics) describeProfiles(profiles []pipeline.ProfileInfo, readers pipeline.Model) {
	m.models.Reset()
	m.doubts.WithLabelValues(string(judge.NearCut))
	for _, outcome := range llm.Outcomes {
		m.llmCalls.WithLabelValues(outcome)
	}
	for _, kind := range []string{"prompt", "completion"} {
		m.llmTokens.WithLabelValues(kind)
	}
	for _, overturned := range []string{"true", "false"} {
		m.llmVerdicts.WithLabelValues("score", overturned)
		m.llmVerdicts.WithLabelValues("assess", overturned)
	}
	for _, p := range profiles {
		m.models.WithLabelValues(p.Name, p.Version).Set(1)
		methods := []string{"dependency", "pas", "combined"}
		if p.Encoder != "" {
			methods = append(methods, "encoder")
		}
		if readers.LargeEncoder != "" {
			methods = append(methods, "large_encoder")
		}
		for _, method := range methods {
			m.scores.WithLabelValues(p.Name, method)
			for _, name := range verdictNames {
				m.verdicts.WithLabelValues(p.Name, method, name)
			}
		}
		for _, v := range exercise.Verdicts() {
			m.assessments.WithLabelValues(p.Name, string(v))
		}
		m.disagreements.WithLabelValues(p.Name)
		m.uncertain.WithLabelValues(p.Name, "score")
		m.uncertain.WithLabelValues(p.Name, "assess")
	}
}

var verdictNames = map[bool]string{true: "paraphrase", false: "not_paraphrase"}

func (m *Metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// ObserveStage suits pipeline.Config's OnStage.
func (m *Metrics) ObserveStage(stage string, elapsed time.Duration) {
	m.stages.WithLabelValues(stage).Observe(elapsed.Seconds())
}

// ObserveCall suits pipeline.LLMConfig's OnCall.
func (m *Metrics) ObserveCall(call pipeline.LLMCall) {
	m.llmCalls.WithLabelValues(call.Outcome).Inc()
	m.llmTokens.WithLabelValues("prompt").Add(float64(max(call.PromptTokens, 0)))
	m.llmTokens.WithLabelValues("completion").Add(float64(max(call.CompletionTokens, 0)))
	if call.Elapsed > 0 {
		m.llmSeconds.Observe(call.Elapsed.Seconds())
	}
}

func (m *Metrics) countReasons(task, decidedBy string, reasons []pipeline.Reason) {
	overturned, counted := false, map[string]bool{}
	for _, r := range reasons {
		if overturned = overturned || r.Code == string(judge.LLMOverturned); r.Doubt && !counted[r.Code] {
			m.doubts.WithLabelValues(r.Code).Inc()
			counted[r.Code] = true
		}
	}
	if decidedBy == judge.ByLLM {
		m.llmVerdicts.WithLabelValues(task, strconv.FormatBool(overturned)).Inc()
	}
}

func (m *Metrics) timeStage(stage string) (stop func()) {
	start := time.Now()
	return func() { m.ObserveStage(stage, time.Since(start)) }
}

func (m *Metrics) countRequest(route string, status int, elapsed time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.durations.WithLabelValues(route, strconv.Itoa(status)).Observe(elapsed.Seconds())
}

func (m *Metrics) countPair(r *pipeline.Result) {
	profile := r.Model.Profile
	count := func(method string, paraphrase bool, score float64) {
		m.verdicts.WithLabelValues(profile, method, verdictNames[paraphrase]).Inc()
		m.scores.WithLabelValues(profile, method).Observe(score)
	}
	count("dependency", r.Dependency.Paraphrase, r.Dependency.Score)
	count("pas", r.PAS.Paraphrase, r.PAS.Score)
	count("combined", r.Paraphrase, r.Score)
	if r.Encoder != nil {
		count("encoder", r.Encoder.Paraphrase, r.Encoder.Score)
	}
	if r.LargeEncoder != nil {
		count("large_encoder", r.LargeEncoder.Paraphrase, r.LargeEncoder.Score)
	}
	m.countReasons("score", r.DecidedBy, r.Reasons)
	m.categories.WithLabelValues(profile, r.PAS.Category).Inc()
	if r.Dependency.Paraphrase != r.PAS.Paraphrase {
		m.disagreements.WithLabelValues(profile).Inc()
	}
	m.countRemarks(profile, "score", r.Uncertain, r.Notices, r.Conflicts)
}

func (m *Metrics) countAssessment(a *pipeline.Assessment) {
	m.assessments.WithLabelValues(a.Model.Profile, string(a.Verdict)).Inc()
	m.countReasons("assess", a.DecidedBy, a.Reasons)
	var conflicts []pipeline.Conflict
	for _, reference := range a.References {
		conflicts = append(conflicts, reference.Conflicts...)
	}
	m.countRemarks(a.Model.Profile, "assess", a.Uncertain, a.Notices, conflicts)
}

func (m *Metrics) countRemarks(
	profile, task string,
	uncertain bool,
	notices []pipeline.Notice,
	conflicts []pipeline.Conflict,
) {
	if uncertain {
		m.uncertain.WithLabelValues(profile, task).Inc()
	}
	for _, notice := range notices {
		m.notices.WithLabelValues(profile, notice.Code).Inc()
	}
	for _, conflict := range conflicts {
		m.conflicts.WithLabelValues(profile, conflict.Kind).Inc()
	}
}
