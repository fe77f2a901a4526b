FROM python:3.12-slim

# GPBoost, which fits the mixed models, needs OpenMP.
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 && rm -r /var/lib/apt/lists

# Optional: an index with the CPU build of torch, which saves gigabytes of CUDA.
ARG PIP_EXTRA_INDEX_URL
COPY requirements.txt requirements.lock /src/
RUN pip install --no-cache-dir -c /src/requirements.lock -r /src/requirements.txt
COPY . /src
# Optional: speech, for synthetic voices.
ARG SENSE_EXTRAS
RUN pip install --no-cache-dir -c /src/requirements.lock "/src[$SENSE_EXTRAS]" && rm -r /src

RUN useradd --create-home sense && install -d -o sense /data
USER sense
WORKDIR /home/sense
ENV SENSE_HOME=/data HF_HOME=/data/huggingface PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["sense-study"]
CMD ["serve", "--host", "0.0.0.0"]
