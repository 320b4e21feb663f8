ARG PYTHON_IMAGE=python:3.14-slim-trixie

FROM ${PYTHON_IMAGE} AS build
# Faust has no wheel for Linux on ARM, where pip compiles it.
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
RUN python -m venv /opt/roundcast
WORKDIR /source
COPY requirements/run.txt requirements/
RUN /opt/roundcast/bin/pip install --no-deps --require-hashes --requirement requirements/run.txt
COPY pyproject.toml README.md LICENSE ./
COPY wp_tables wp_tables
COPY models models
COPY streams streams
COPY roundcast roundcast
RUN /opt/roundcast/bin/pip install --no-deps .

FROM ${PYTHON_IMAGE}
RUN useradd --create-home --uid 10001 roundcast
COPY --from=build /opt/roundcast /opt/roundcast
ENV PATH=/opt/roundcast/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/roundcast
EXPOSE 8080
CMD ["roundcast", "--help"]
