const rating = defineWidget({
  name: "Rating",
  fields: {
    stars: { type: "number", default: 0, min: 0, max: 5, doc: "How many are lit." },
  },
  style: ({ fields }) => ({ text: "★".repeat(fields.stars).padEnd(5, "☆") }),
  event({ fields }, event) {
    if (event.kind === "clicked" && event.pointer !== null) fields.stars = Math.ceil(event.u * 5);
    if (event.kind === "navigate" && (event.navigation === "left" || event.navigation === "right")) {
      fields.stars += event.navigation === "left" ? -1 : 1;
      event.preventDefault();
    }
  },
  value: (fields) => fields.stars,
  setValue(fields, value) {
    if (typeof value !== "number") return false;
    fields.stars = Math.round(value);
  },
  accessibility: ({ fields }) => ({ role: "slider", value: fields.stars, min: 0, max: 5, step: 1 }),
});
export default rating;

declare global {
  interface Extras { Rating: FieldsOf<typeof rating> }
}
