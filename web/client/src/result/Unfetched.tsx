/** Unfetched stands in for a view whose code did not arrive. A browser does not ask twice for a module. */
export function Unfetched() {
  return (
    <div class="empty">
      <p>This view could not be fetched. Check the connection and reload; your text is kept.</p>
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </div>
  );
}
