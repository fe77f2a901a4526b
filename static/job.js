// Follows a running job, and loads its result when it ends.
const box = document.getElementById("job-progress");

async function follow(wait) {
  try {
    const response = await fetch(box.dataset.status, { redirect: "manual" });
    const gone = [403, 404].includes(response.status) || response.type === "opaqueredirect";
    const job = gone ? { active: false } : await response.json();
    if (!job.active) return location.reload();
    box.innerHTML = job.html;
  } catch {
    box.textContent = "The server is not answering. Trying again.";
  }
  setTimeout(follow, wait, Math.min(wait * 1.2, 2000));
}

follow(250);
