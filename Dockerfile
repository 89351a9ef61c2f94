# For both platforms: docker buildx build --platform linux/amd64,linux/arm64 .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
ARG VERSION=devel
RUN CGO_ENABLED=0 GOOS=linux GOARCH=$TARGETARCH go build -trimpath \
    -ldflags "-s -w -X github.com/paraphrased/paraphrased/internal/base/version.stamped=$VERSION" \
    -o /out/server ./cmd/server
RUN deploy/collect-licences /out/licenses && cp /etc/ssl/certs/ca-certificates.crt /out/

FROM build AS pull
RUN go run ./cmd/paraphrase encoder pull --out /encoder

FROM build AS pull-large
RUN go run ./cmd/paraphrase encoder pull --large --out /large-encoder

# The corpus, and so its licence, is not in this repository. To pass the full text
# on, add --build-context msrpc=DIR, where DIR has it as LICENSE.txt.
FROM scratch AS msrpc

# docker build --target words . goes by words alone, and is 150 MB smaller.
FROM scratch AS words
COPY --from=build /out/server /server
COPY --from=build /out/licenses /licenses
# For the hub and a language model, over TLS.
COPY --from=build /out/ca-certificates.crt /etc/ssl/certs/
COPY --from=msrpc /LICENSE.tx[t] /licenses/MSRPC/
USER 65532:65532
ENV PARAPHRASED_ADDR=:8080 PARAPHRASED_ENCODER=none
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s CMD ["/server", "--healthcheck"]
ENTRYPOINT ["/server"]

# The default image holds the base model, and needs no network to run.
FROM words AS encoder
COPY --from=pull /encoder /encoder
ENV PARAPHRASED_ENCODER=/encoder

# docker build --target large-encoder . holds both.
FROM encoder AS large-encoder
COPY --from=pull-large /large-encoder /large-encoder
ENV PARAPHRASED_LARGE_ENCODER=/large-encoder
HEALTHCHECK --interval=10s --timeout=3s --start-period=60s CMD ["/server", "--healthcheck"]

FROM encoder
