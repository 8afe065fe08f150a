FROM python:3.13-slim

# The sandbox for question code loads libseccomp.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 mockterm \
    && install --directory --owner mockterm --mode 700 /data

USER mockterm
WORKDIR /home/mockterm
COPY --chown=mockterm . source
RUN python -m venv venv \
    && venv/bin/pip install --no-cache-dir --constraint source/requirements.lock ./source

ENV PATH=/home/mockterm/venv/bin:$PATH MOCKTERM_DATA=/data MOCKTERM_HOST=0.0.0.0 PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["mockterm", "serve"]
