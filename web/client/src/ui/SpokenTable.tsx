interface Props {
  caption: string;
  heads: string[];
  /** The first cell of each row names it. */
  rows: (string | number)[][];
}

/** SpokenTable has the facts of a picture for screen readers. It takes no room on screen. */
export function SpokenTable({ caption, heads, rows }: Props) {
  return (
    <div class="spoken">
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            {heads.map((head) => (
              <th scope="col">{head}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells]) => (
            <tr>
              <th scope="row">{name}</th>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
