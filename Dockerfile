FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/workreg \
    && /opt/workreg/bin/pip install --no-cache-dir --constraint /source/constraints.txt '/source[aws,vault]'

FROM python:3.13-slim
COPY --from=build /opt/workreg /opt/workreg
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --no-create-home workreg \
    && install -d -o workreg -m 0755 /secrets/admin /secrets/nats /secrets/postgres /secrets/workers
ENV PATH=/opt/workreg/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
ENTRYPOINT ["workreg-server"]
CMD ["run", "all"]
